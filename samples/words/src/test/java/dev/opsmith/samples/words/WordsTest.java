package dev.opsmith.samples.words;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.Operators;
import dev.opsmith.Tensor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class WordsTest {
  @TempDir Path folder;

  private static String run(String file, int expectedStatus) {
    return run(file, "UTF-8", expectedStatus);
  }

  private static String run(String file, String encoding, int expectedStatus) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(bytes, true, UTF_8);
    assertThat(Words.run(file, encoding, out, out)).isEqualTo(expectedStatus);
    return bytes.toString(UTF_8);
  }

  private String save(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("text.txt"), bytes).toString();
  }

  @Test
  void printsItsListingAndSharesThatMatchTheWeights() {
    String output = run("", 0);
    List<String[]> rows =
        output
            .lines()
            .filter(line -> line.matches("  \\w +0\\..*"))
            .map(line -> line.strip().split(" +"))
            .toList();

    assertThat(output)
        .contains(
            "words::multinomial.out(Tensor self, int num_samples, bool replacement=False, *,"
                + " Generator? generator=None, Tensor(a!) out) -> Tensor(a!)");
    assertThat(output).contains("Vector API on");
    assertThat(rows).hasSize(8);
    for (String[] row : rows) {
      assertThat(Double.parseDouble(row[2])).isWithin(0.005).of(Double.parseDouble(row[1]));
      assertThat(Double.parseDouble(row[3])).isWithin(0.005).of(Double.parseDouble(row[1]));
    }
  }

  @Test
  void aTextGivesTheSameWordsHoweverItWasSaved() throws IOException {
    String clean = run(save("café\ncafé\n".getBytes(UTF_8)), 0);

    assertThat(clean).contains("café café café");
    assertThat(run(save("\ufeffCafé,\r\nCAFE\u0301!".getBytes(UTF_8)), 0)).isEqualTo(clean);
    assertThat(run(save("\ufeffcafé café".getBytes(UTF_16LE)), 0)).isEqualTo(clean);
    assertThat(run(save("café café".getBytes(ISO_8859_1)), "windows-1252", 0)).isEqualTo(clean);
  }

  @Test
  void aFileThatCannotBeUsedIsNamed() throws IOException {
    assertThat(run("nowhere.txt", 2)).startsWith("cannot use nowhere.txt: there is no such file");
    assertThat(run(save("1 2 3".getBytes(UTF_8)), 2)).contains("0 different letters");
    assertThat(run(save(new byte[] {'P', 'K', 0, 1}), 2)).contains("not text");
    assertThat(run(save("café".getBytes(ISO_8859_1)), 2))
        .contains("not text in UTF-8; name its encoding, as in -Dcharset=");
    assertThat(run(save(new byte[] {'a'}), "klingon", 2)).contains("no encoding called klingon");
  }

  @Test
  void itsOperatorIsInTheRegistry() {
    Object draws = Operators.get("words::multinomial").call(Tensor.of(new float[] {1, 0, 5}), 2);

    assertThat(((Tensor) draws).toLongArray()).asList().containsExactly(0L, 2L);
  }
}
