package dev.opsmith.aten.products;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Chooses which two operands of an {@code einsum} to multiply next. */
final class ContractionOrder {
  /**
   * The positions of two operands, and what their product costs.
   *
   * @param growth by how many elements the product is larger than the larger of the two
   */
  private record Pair(int left, int right, double growth, double multiplications) {}

  private final List<String> operands;
  private final String output;
  private final Map<Character, Long> sizes;

  private ContractionOrder(List<String> operands, String output, Map<Character, Long> sizes) {
    this.operands = operands;
    this.output = output;
    this.sizes = sizes;
  }

  /**
   * Returns the positions of the two whose product adds the least memory, and then the least work.
   */
  static int[] cheapest(List<String> operands, String output, Map<Character, Long> sizes) {
    ContractionOrder order = new ContractionOrder(operands, output, sizes);
    return IntStream.range(0, operands.size())
        .boxed()
        .flatMap(right -> IntStream.range(0, right).mapToObj(left -> order.pair(left, right)))
        .min(Comparator.comparingDouble(Pair::growth).thenComparingDouble(Pair::multiplications))
        .map(pair -> new int[] {pair.left(), pair.right()})
        .orElseThrow();
  }

  private Pair pair(int left, int right) {
    String both = operands.get(left) + operands.get(right);
    IntStream kept = both.chars().filter(label -> isNeeded(label, left, right));
    double larger = Math.max(count(operands.get(left).chars()), count(operands.get(right).chars()));
    return new Pair(left, right, Math.max(0, count(kept) - larger), count(both.chars()));
  }

  private boolean isNeeded(int label, int left, int right) {
    return output.indexOf(label) >= 0
        || IntStream.range(0, operands.size())
            .anyMatch(i -> i != left && i != right && operands.get(i).indexOf(label) >= 0);
  }

  private double count(IntStream labels) {
    return labels
        .distinct()
        .mapToDouble(label -> (double) sizes.getOrDefault((char) label, 1L))
        .reduce(1, (a, b) -> a * b);
  }
}
