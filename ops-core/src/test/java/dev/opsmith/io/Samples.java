package dev.opsmith.io;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;

/** The files that {@code write_files.py} wrote with NumPy and the safetensors package. */
public final class Samples {
  static final long[] VALUES = {0, 1, 2, 3, 100, -5};

  public interface Reader {
    void read(Path file) throws IOException;
  }

  private Samples() {}

  static Path file(String name) {
    return Path.of("src/test/resources/dev/opsmith/io", name);
  }

  public static void assertUnreadable(Reader reader, Path file, String cause) {
    String message = assertThrows(IOException.class, () -> reader.read(file)).getMessage();
    assertThat(message).contains(file.toString());
    assertThat(message).contains(cause);
  }

  /**
   * Every truncation is refused, and a change of bytes is read or refused; nothing else happens.
   */
  public static void fuzz(Reader reader, Path sample, Path scratch) throws IOException {
    byte[] whole = Files.readAllBytes(sample);
    for (int length = 0; length < whole.length; length++) {
      assertUnreadable(reader, Files.write(scratch, Arrays.copyOf(whole, length)), "");
    }
    Random random = new Random(1);
    byte[] likely = "0199-,()[]{}'\":e ".getBytes(UTF_8);
    for (int trial = 0; trial < 4000; trial++) {
      byte[] bytes = whole.clone();
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        bytes[random.nextInt(bytes.length)] =
            random.nextBoolean() ? likely[random.nextInt(likely.length)] : (byte) random.nextInt();
      }
      try {
        reader.read(Files.write(scratch, bytes));
      } catch (IOException e) {
        assertThat(e).hasMessageThat().contains(scratch.toString());
      }
    }
  }
}
