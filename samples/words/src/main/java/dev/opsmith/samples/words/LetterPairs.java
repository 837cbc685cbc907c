package dev.opsmith.samples.words;

import dev.opsmith.Generator;
import dev.opsmith.Tensor;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** How often each letter follows each other in a text. Position 0 is the space between words. */
final class LetterPairs {
  /** The table is square, so this many take 200 MB. */
  private static final int MOST_LETTERS = 5000;

  private static final int SPACE = 0;

  private final int[] alphabet;
  private final Tensor counts;

  LetterPairs(String text) {
    String words =
        Normalizer.normalize(text, Normalizer.Form.NFC)
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{M}]+", " ")
            .strip();
    alphabet =
        IntStream.concat(IntStream.of(' '), words.codePoints()).distinct().sorted().toArray();
    int size = alphabet.length;
    if (size == 1 || size > MOST_LETTERS) {
      throw new IllegalArgumentException(
          "it has " + (size - 1) + " different letters, and needs from 1 to " + (MOST_LETTERS - 1));
    }
    double[] table = new double[size * size];
    int previous = SPACE;
    for (int letter : (words + " ").codePoints().toArray()) {
      int next = Arrays.binarySearch(alphabet, letter);
      table[previous * size + next]++;
      previous = next;
    }
    counts = Tensor.wrap(table, size, size);
  }

  int letterCount() {
    return alphabet.length - 1;
  }

  long pairCount() {
    return Arrays.stream(counts.toLongArray()).sum();
  }

  String letter(int position) {
    return Character.toString(alphabet[position]);
  }

  /** How often each letter begins a word. */
  Tensor firstLetters() {
    return after(SPACE);
  }

  /** Draws each letter from those that followed the one before it, until the word ends. */
  String drawWord(Generator generator) {
    StringBuilder word = new StringBuilder();
    for (int letter = drawAfter(SPACE, generator);
        letter != SPACE;
        letter = drawAfter(letter, generator)) {
      word.append(letter(letter));
    }
    return word.toString();
  }

  private int drawAfter(int letter, Generator generator) {
    return (int) after(letter).multinomial(1, false, generator).toLongArray()[0];
  }

  /** One row of the table, as a view. */
  private Tensor after(int letter) {
    return counts.asStrided(
        new long[] {alphabet.length}, new long[] {1}, letter * counts.stride(0));
  }
}
