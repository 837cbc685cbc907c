package dev.opsmith.processor;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads the files that options name. */
final class TextFiles {
  private TextFiles() {}

  /** Reads UTF-8, or UTF-16 with a byte-order mark. */
  static String read(Path file) throws IOException {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(Files.newInputStream(file))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      return new String(
          in.readAllBytes(), Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
    }
  }

  /** These exceptions' own messages are only the file's name. */
  static String reason(Exception e) {
    return e instanceof NoSuchFileException
        ? "there is no such file"
        : e instanceof AccessDeniedException ? "access is denied" : String.valueOf(e.getMessage());
  }
}
