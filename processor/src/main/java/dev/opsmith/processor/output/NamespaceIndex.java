package dev.opsmith.processor.output;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * Lets a compilation find the libraries that have names in a namespace beside its owner: the parts,
 * and those with old names in it.
 *
 * <p>A processor cannot list the class path. It can only ask for a file by its name. So each such
 * library has a file for every prefix of a hash of its id, and the longest holds the id. A reader
 * then finds them all by asking for one more digit at a time.
 */
public final class NamespaceIndex {
  /**
   * javac sees a folder in a jar only if its name is an identifier. A keyword keeps it from being a
   * package, which two modules could not share.
   */
  private static final String FOLDER = "opsmith/import/";

  private static final int DIGITS = 6;

  private NamespaceIndex() {}

  /** Returns the ids that can be found by reading files with this function. */
  public static List<String> librariesIn(
      String namespace, Function<String, Optional<String>> files) {
    List<String> found = List.of(FOLDER + namespace + "/");
    for (int length = 0; length < DIGITS; length++) {
      found =
          found.stream()
              .flatMap(
                  prefix ->
                      IntStream.range(0, 16).mapToObj(digit -> prefix + Integer.toHexString(digit)))
              .filter(file -> files.apply(file).isPresent())
              .toList();
    }
    return found.stream().flatMap(file -> files.apply(file).stream()).toList();
  }

  /** Returns the text of each file that enters a library into the index, the longest name first. */
  static Map<String, String> files(String namespace, String id) {
    CRC32 hash = new CRC32();
    hash.update(id.getBytes(StandardCharsets.UTF_8));
    String digits = HexFormat.of().toHexDigits(hash.getValue(), DIGITS);
    Map<String, String> files = new LinkedHashMap<>();
    for (int length = DIGITS; length > 0; length--) {
      files.put(FOLDER + namespace + "/" + digits.substring(0, length), length == DIGITS ? id : "");
    }
    return files;
  }
}
