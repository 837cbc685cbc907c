package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.Tensor;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The archives that {@code export_fixtures.py} wrote, and ways to spoil them. */
public final class Models {
  private Models() {}

  public static Path file(String name) {
    return Path.of("src/test/resources/dev/opsmith/program", name);
  }

  /** Within 1e-3, relative plus absolute; and a small output within that share of its own size. */
  public static void assertClose(Tensor actual, Tensor expected) {
    assertThat(actual.dtype()).isEqualTo(expected.dtype());
    assertThat(actual.shape()).isEqualTo(expected.shape());
    double[] got = actual.toDoubleArray();
    double[] wanted = expected.toDoubleArray();
    double scale = Math.min(1, Arrays.stream(wanted).map(Math::abs).max().orElse(1));
    for (int i = 0; i < got.length; i++) {
      assertThat(got[i]).isWithin(1e-3 * (scale + Math.abs(wanted[i]))).of(wanted[i]);
    }
  }

  static Map<String, byte[]> entries(Path archive) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    return entries;
  }

  static Path pack(Map<String, byte[]> entries, Path target) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(target)))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return target;
  }

  /** A copy of an archive with the first occurrence of a text replaced in one entry. */
  public static Path edited(String archive, String entry, String from, String to, Path target)
      throws IOException {
    Map<String, byte[]> entries = entries(file(archive));
    String name =
        entries.keySet().stream().filter(each -> each.endsWith(entry)).findFirst().orElseThrow();
    String text = new String(entries.get(name), UTF_8);
    assertThat(text).contains(from);
    entries.put(
        name, text.replaceFirst(Pattern.quote(from), Matcher.quoteReplacement(to)).getBytes(UTF_8));
    return pack(entries, target);
  }
}
