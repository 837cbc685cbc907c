package dev.opsmith.cli;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import dev.opsmith.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads a file of schemas, one a line. It may be UTF-8 or UTF-16 with a byte-order mark, end its
 * lines in any way, and have blank lines and {@code #} comments.
 */
final class SchemaFile {
  /** All of ATen is a third of one. */
  private static final int MOST_MEGABYTES = 64;

  /** A schema and the number of its line. */
  record Line(int number, Schema schema) {}

  private SchemaFile() {}

  static List<Line> read(Path file) throws BadInputException {
    return parse(file, text(file));
  }

  static List<Line> parse(Path file, String text) throws BadInputException {
    List<Line> lines = new ArrayList<>();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      String content = content(line);
      if (content.indexOf('\ufffd') >= 0 || content.indexOf('\0') >= 0) {
        throw new BadInputException(
            file + ":" + number + ": this is not UTF-8 text; save the file as UTF-8");
      }
      try {
        if (!content.isBlank()) {
          lines.add(new Line(number, Schema.parse(content)));
        }
      } catch (IllegalArgumentException e) {
        throw new BadInputException(file + ":" + number + ": " + e.getMessage());
      }
    }
    return lines;
  }

  /** The line up to its comment, with the invisible characters that pasting leaves as spaces. */
  private static String content(String line) {
    StringBuilder content = new StringBuilder();
    char quote = 0;
    for (int i = 0; i < line.length() && (quote != 0 || line.charAt(i) != '#'); i++) {
      char c = line.charAt(i);
      content.append(quote == 0 && "\ufeff\u00a0\u200b\u202f".indexOf(c) >= 0 ? ' ' : c);
      if (quote != 0 && c == '\\' && i + 1 < line.length()) {
        content.append(line.charAt(++i));
      } else if (c == '"' || c == '\'') {
        quote = quote == 0 ? c : quote == c ? 0 : quote;
      }
    }
    return content.toString();
  }

  static String text(Path file) throws BadInputException {
    try (InputStream in = Files.newInputStream(file)) {
      return text(file, in);
    } catch (IOException e) {
      throw new BadInputException("read", file, e);
    }
  }

  private static String text(Path file, InputStream in) throws IOException, BadInputException {
    BOMInputStream text =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE)
            .get();
    byte[] bytes = text.readNBytes(MOST_MEGABYTES << 20);
    if (text.read() >= 0) {
      throw new BadInputException(
          file + " is larger than " + MOST_MEGABYTES + " MB, and so no list of schemas");
    }
    return new String(bytes, requireNonNullElse(text.getBOMCharsetName(), "UTF-8"));
  }
}
