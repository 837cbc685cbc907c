package dev.opsmith.samples.words;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Reads the sample's texts. */
final class TextFiles {
  private static final int MOST_MEGABYTES = 64;

  private TextFiles() {}

  /** Reads a file in this encoding, or in the one that its byte-order mark names. */
  static String read(Path file, String encoding) throws IOException {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new IOException("there is no such file, or it cannot be read");
    } else if (!Charset.isSupported(encoding)) {
      throw new IOException("Java has no encoding called " + encoding);
    }
    try (BOMInputStream in =
        BOMInputStream.builder().setPath(file).setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE).get()) {
      byte[] bytes = in.readNBytes(MOST_MEGABYTES << 20);
      if (in.read() >= 0) {
        throw new IOException("it is larger than " + MOST_MEGABYTES + " MB");
      }
      return decode(bytes, Charset.forName(requireNonNullElse(in.getBOMCharsetName(), encoding)));
    }
  }

  /** Reads a file from the class path. */
  static String resource(String path) throws IOException {
    return IOUtils.resourceToString(path, StandardCharsets.UTF_8, TextFiles.class.getClassLoader());
  }

  private static String decode(byte[] bytes, Charset charset) throws IOException {
    String fault =
        "it is not text in " + charset + "; name its encoding, as in -Dcharset=windows-1252";
    try {
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf('\0') >= 0) {
        throw new IOException(fault);
      }
      return text;
    } catch (CharacterCodingException e) {
      throw new IOException(fault, e);
    }
  }
}
