package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Einstein's notation for sums of products. */
public final class Einsum {
  private Einsum() {}

  /** A tensor, and a letter for each of its dimensions. */
  private record Term(Tensor tensor, String labels) {
    /** A view with these labels, which include all of its own; those that it lacks have size 1. */
    Tensor arranged(String order) {
      Tensor view =
          tensor.permute(
              order.chars().map(labels::indexOf).filter(dim -> dim >= 0).asLongStream().toArray());
      for (int dim = 0; dim < order.length(); dim++) {
        view = labels.indexOf(order.charAt(dim)) < 0 ? view.unsqueeze(dim) : view;
      }
      return view;
    }

    Term summedDownTo(String kept) {
      long[] dims =
          LongStream.range(0, labels.length())
              .filter(dim -> kept.indexOf(labels.charAt((int) dim)) < 0)
              .toArray();
      return dims.length == 0 ? this : new Term(tensor.sum(dims), select(labels, kept, true));
    }

    /** Drops the dimensions of size 1 that other operands broadcast, so that none is copied. */
    Term withoutBroadcast(Map<Character, Long> sizes) {
      long[] dims =
          IntStream.range(0, labels.length())
              .filter(dim -> tensor.size(dim) != sizes.getOrDefault(labels.charAt(dim), 1L))
              .asLongStream()
              .toArray();
      String dropped = text(LongStream.of(dims).mapToInt(dim -> labels.charAt((int) dim)));
      return dims.length == 0
          ? this
          : new Term(tensor.squeeze(dims), select(labels, dropped, false));
    }
  }

  /**
   * Computes a sum of products of tensors that is written in Einstein notation. For example, {@code
   * "bij,bjk->bik"} multiplies two batches of matrices, and {@code "ii->"} gives the trace of a
   * matrix.
   *
   * <p>The equation labels each dimension of each operand with a letter. The operands are
   * multiplied where their labels match, and the products are summed over every label that the
   * result does not have. A label that is repeated within one operand selects a diagonal.
   * Dimensions of size 1 broadcast, and an ellipsis ({@code ...}) stands for any dimensions that
   * have no letter.
   *
   * <p>If a label is summed within one operand, integers and bools give int64, as they do in {@code
   * sum}.
   *
   * @param equation the labels of the operands, separated by commas, and optionally {@code ->} and
   *     the labels of the result. Without the arrow, the result has the dimensions of the ellipsis
   *     and then the labels that occur only once, in alphabetical order with capitals first. Spaces
   *     are ignored.
   * @param tensors the operands, in the order of the equation
   * @param path the order of the products, as two positions in the list of operands for each. Those
   *     two operands leave the list, and their product joins its end. Null means that each step
   *     takes the two operands whose product adds the least memory.
   * @return a tensor with a dimension for each label of the result, in their order
   */
  @Op("einsum")
  @Composite
  public static Tensor einsum(
      String equation, List<Tensor> tensors, @KeywordOnly @Default("None") long @Nullable [] path) {
    String[] sides = equation.replace(" ", "").split("->", -1);
    String[] inputs = sides[0].split(",", -1);
    check(
        sides.length <= 2 && inputs.length == tensors.size(),
        "\"%s\" is no equation for %s tensors",
        equation,
        tensors.size());
    List<Term> terms = new ArrayList<>();
    StringBuilder all = new StringBuilder();
    int widest = 0;
    for (Tensor tensor : tensors) {
      String input = inputs[terms.size()];
      int hidden = tensor.dim() - input.replace("...", "").length();
      check(
          hidden == 0 || (hidden > 0 && input.contains("...")),
          "\"%s\" does not label the dimensions of %s",
          input,
          tensor);
      String labels = spelledOut(input, hidden);
      terms.add(withoutRepeats(tensor, labels));
      all.append(labels);
      widest = Math.max(widest, hidden);
    }
    String output =
        spelledOut(sides.length == 2 ? sides[1] : "..." + lettersUsedOnce(all.toString()), widest);
    check(
        output.chars().distinct().count() == output.length()
            && select(output, all.toString(), false).isEmpty(),
        "the result of \"%s\" must have only its operands' labels, each once",
        equation);
    check(
        path == null || isPath(path, terms.size()),
        "path is %s, and must name two different operands for each product of %s tensors",
        path,
        terms.size());
    return contract(terms, output, path);
  }

  private static boolean isPath(long[] path, int operands) {
    if (operands == 1) {
      return path.length <= 1 && LongStream.of(path).allMatch(position -> position == 0);
    }
    return path.length == 2 * (operands - 1)
        && IntStream.range(0, path.length)
            .allMatch(i -> path[i] >= 0 && path[i] < operands - i / 2 && path[i] != path[i ^ 1]);
  }

  private static Tensor contract(List<Term> operands, String output, long @Nullable [] path) {
    if (operands.size() == 1) {
      return operands.get(0).summedDownTo(output).arranged(output).clone();
    }
    Map<Character, Long> sizes = sizesOf(operands);
    List<Term> terms = new ArrayList<>(operands);
    terms.replaceAll(term -> term.withoutBroadcast(sizes));
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.remove(i);
      terms.add(i, term.summedDownTo(output + String.join("", labelsOf(terms))));
    }
    for (int step = 0; terms.size() > 1; step++) {
      int[] pair =
          path == null
              ? ContractionOrder.cheapest(labelsOf(terms), output, sizes)
              : LongStream.of(path)
                  .skip(2L * step)
                  .limit(2)
                  .mapToInt(i -> (int) i)
                  .sorted()
                  .toArray();
      Term right = terms.remove(pair[1]);
      Term left = terms.remove(pair[0]);
      terms.add(product(left, right, output + String.join("", labelsOf(terms))));
    }
    return terms.get(0).arranged(output);
  }

  private static List<String> labelsOf(List<Term> terms) {
    return terms.stream().map(Term::labels).toList();
  }

  /** Returns each label's size after broadcasting, unless that is 1. */
  private static Map<Character, Long> sizesOf(List<Term> terms) {
    Map<Character, Long> sizes = new HashMap<>();
    for (Term term : terms) {
      for (int dim = 0; dim < term.labels().length(); dim++) {
        long size = term.tensor().size(dim);
        Long other = size == 1 ? null : sizes.put(term.labels().charAt(dim), size);
        check(
            other == null || other == size,
            "%s has size %s in a dimension where another operand has %s",
            term.tensor(),
            size,
            other);
      }
    }
    return sizes;
  }

  /** One batched product, whose depth is every shared label that nothing needs later. */
  private static Term product(Term left, Term right, String needed) {
    String shared = select(left.labels(), right.labels(), true);
    String batch = select(shared, needed, true);
    String depth = select(shared, needed, false);
    String rows = select(left.labels(), shared, false);
    String columns = select(right.labels(), shared, false);
    String kept = batch + rows + columns;
    if (depth.isEmpty()) {
      return new Term(left.arranged(kept).mul(right.arranged(kept)), kept);
    }
    Tensor lefts = left.arranged(kept + depth);
    Tensor rights = right.arranged(kept + depth);
    // The sum of a label may have widened only one of them.
    if (!lefts.dtype().realType().isFloatingPoint()
        && !rights.dtype().realType().isFloatingPoint()) {
      DType wider = Promotion.of(List.of(lefts, rights));
      lefts = lefts.to(wider);
      rights = rights.to(wider);
    }
    long[] shape = Arguments.broadcast(lefts.shape(), rights.shape());
    int[] ends = {0, batch.length(), batch.length() + rows.length(), kept.length(), shape.length};
    return new Term(
        merged(lefts, shape, ends, 2)
            .bmm(merged(rights, shape, ends, 1).transpose(1, 2))
            .view(Arrays.copyOf(shape, kept.length())),
        kept);
  }

  /** Three dimensions, one for each of the four groups but that which the operand lacks. */
  private static Tensor merged(Tensor operand, long[] shape, int[] ends, int lacking) {
    long[] own = shape.clone();
    Arrays.fill(own, ends[lacking], ends[lacking + 1], 1);
    return operand
        .expand(own)
        .reshape(
            IntStream.range(0, 4)
                .filter(group -> group != lacking)
                .mapToLong(
                    group -> Arguments.count(Arrays.copyOfRange(own, ends[group], ends[group + 1])))
                .toArray());
  }

  /** A label that stands twice means a diagonal. */
  private static Term withoutRepeats(Tensor tensor, String labels) {
    for (int first = 0; first < labels.length(); first++) {
      int second = labels.indexOf(labels.charAt(first), first + 1);
      if (second >= 0) {
        check(tensor.size(first) == tensor.size(second), "%s has two sizes for one label", tensor);
        return withoutRepeats(
            tensor.diagonal(0, first, second),
            new StringBuilder(labels)
                .deleteCharAt(second)
                .deleteCharAt(first)
                .append(labels.charAt(first))
                .toString());
      }
    }
    return new Term(tensor, labels);
  }

  /**
   * The dimensions of an ellipsis are counted from the right, with characters below the letters.
   */
  private static String spelledOut(String labels, int hidden) {
    check(
        labels.matches("[a-zA-Z]*+(\\.\\.\\.)?+[a-zA-Z]*+"),
        "\"%s\" must be letters, with at most one ellipsis",
        labels);
    return labels.replace("...", text(IntStream.range(0, hidden).map(dim -> hidden - dim)));
  }

  private static String lettersUsedOnce(String labels) {
    return text(
        labels
            .chars()
            .filter(label -> label >= 'A' && labels.indexOf(label) == labels.lastIndexOf(label))
            .sorted());
  }

  private static String select(String labels, String others, boolean areAmong) {
    return text(labels.chars().filter(label -> (others.indexOf(label) >= 0) == areAmong));
  }

  private static String text(IntStream labels) {
    return labels.mapToObj(Character::toString).collect(Collectors.joining());
  }
}
