package dev.opsmith.samples.words;

import dev.opsmith.Generator;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Vectors;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts the letter pairs of a text file, and makes up words in its style. */
public final class Words {
  private static final int WORDS = 12;
  private static final int DRAWS = 200_000;
  private static final int TABLE_ROWS = 8;

  private Words() {}

  /**
   * Takes the file to count and its encoding, or nothing for the text that comes with the sample.
   */
  public static void main(String[] arguments) {
    String file = arguments.length > 0 ? arguments[0] : "";
    System.exit(run(file, arguments.length > 1 ? arguments[1] : "UTF-8", System.out, System.err));
  }

  static int run(String file, String encoding, PrintStream out, PrintStream err) {
    try {
      LetterPairs pairs =
          new LetterPairs(
              file.isEmpty()
                  ? TextFiles.resource("dev/opsmith/samples/words/harbour.txt")
                  : TextFiles.read(Path.of(file), encoding));
      Generator generator = Generator.seeded(1);
      out.println("The schemas of this library:");
      out.println(TextFiles.resource("META-INF/opsmith/words/schemas.txt").indent(2));
      printWords(pairs, generator, out);
      printShares(pairs, generator, out);
      return 0;
    } catch (IOException | IllegalArgumentException e) {
      err.println("cannot use " + file + ": " + e.getMessage());
      return 2;
    }
  }

  private static void printWords(LetterPairs pairs, Generator generator, PrintStream out) {
    out.printf(
        Locale.ROOT,
        "Words from %,d pairs of %d letters, drawn by aten::multinomial (Vector API %s):%n",
        pairs.pairCount(),
        pairs.letterCount(),
        Vectors.isEnabled() ? "on" : "off");
    out.printf(
        "  %s%n%n",
        String.join(" ", Stream.generate(() -> pairs.drawWord(generator)).limit(WORDS).toList()));
  }

  private static void printShares(LetterPairs pairs, Generator generator, PrintStream out) {
    Tensor weights = pairs.firstLetters();
    Tensor builtIn = weights.multinomial(DRAWS, true, generator);
    Tensor own = WordsOps.multinomialOut(weights, DRAWS, true, generator, Tensor.of(new long[0]));
    double[] counts = weights.toDoubleArray();
    double total = Arrays.stream(counts).sum();

    out.printf(
        Locale.ROOT,
        "The commonest first letters: weights given, and shares of %,d draws:%n",
        DRAWS);
    out.println("  letter   given  aten::multinomial  words::multinomial.out");
    IntStream.range(0, counts.length)
        .filter(letter -> counts[letter] > 0)
        .boxed()
        .sorted(Comparator.comparing(letter -> -counts[letter]))
        .limit(TABLE_ROWS)
        .forEach(
            letter ->
                out.printf(
                    Locale.ROOT,
                    "  %-6s  %.4f  %17.4f  %22.4f%n",
                    pairs.letter(letter),
                    counts[letter] / total,
                    share(builtIn, letter),
                    share(own, letter)));
  }

  private static double share(Tensor draws, int letter) {
    return (double) Arrays.stream(draws.toLongArray()).filter(draw -> draw == letter).count()
        / DRAWS;
  }
}
