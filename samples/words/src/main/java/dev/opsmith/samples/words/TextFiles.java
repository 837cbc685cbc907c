package dev.opsmith.samples.words;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads text as editors save it: UTF-8, UTF-16 with a byte-order mark, or else Windows-1252. */
final class TextFiles {
  private static final int MOST_MEGABYTES = 64;

  private TextFiles() {}

  static String read(Path file) throws IOException {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new IOException("there is no such file, or it cannot be read");
    }
    return read(Files.newInputStream(file));
  }

  /** Reads a file from the class path. */
  static String resource(String name) throws IOException {
    InputStream in = TextFiles.class.getResourceAsStream(name);
    if (in == null) {
      throw new IOException(name + " is not on the class path");
    }
    return read(in);
  }

  private static String read(InputStream in) throws IOException {
    try (in) {
      byte[] bytes = in.readNBytes(MOST_MEGABYTES << 20);
      if (in.read() >= 0) {
        throw new IOException("it is larger than " + MOST_MEGABYTES + " MB");
      }
      String text = decode(bytes);
      if (text.indexOf('\0') >= 0) {
        throw new IOException("it is not text; save it as UTF-8");
      }
      return text;
    }
  }

  private static String decode(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    if (mark == 0xfeff || mark == 0xfffe) {
      return new String(bytes, UTF_16);
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      return new String(bytes, Charset.forName("windows-1252"));
    }
  }
}
