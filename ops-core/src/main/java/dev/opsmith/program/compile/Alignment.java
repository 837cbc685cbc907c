package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Tensor;
import dev.opsmith.expression.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A way to lay a sketch over a program's term. It compares which operations are applied to what,
 * and ignores views and constants.
 */
final class Alignment {
  /** Nested commutative operations have exponentially many alignments. */
  private static final int MOST_COMPARISONS = 20_000;

  /** What a pattern may do to a number before a call gets it, each with its inverse. */
  private static final List<List<DoubleUnaryOperator>> CONVERSIONS =
      List.of(
          List.of(x -> x, x -> x),
          List.of(x -> -x, x -> -x),
          List.of(x -> 1 / x, x -> 1 / x),
          List.of(x -> 1 - x, x -> 1 - x),
          List.of(Math::sqrt, x -> x * x),
          List.of(x -> x * x, Math::sqrt));

  /**
   * For each term of the sketch so far: how it was reached there, and what the program has in that
   * place.
   */
  private record Pair(Term wanted, Term found) {}

  private final Map<Term, Pair> pairs = new LinkedHashMap<>();
  private int comparisons;

  private Alignment() {}

  /** Offers each alignment to a test, and returns whether that accepted one. */
  static boolean any(Sketch sketch, Term found, Predicate<Alignment> test) {
    if ((sketch.root().kind == Term.Kind.GATHER) != (found.kind == Term.Kind.GATHER)
        || !fits(sketch.root().base(), found.base())) {
      return false;
    }
    Alignment alignment = new Alignment();
    return alignment.align(sketch.root(), found, () -> test.test(alignment));
  }

  /**
   * Returns what the program has where the sketch first uses a tensor parameter, or null if it
   * never does.
   */
  @Nullable Term found(Term parameter) {
    Pair pair = pairs.get(parameter);
    return pair == null ? null : pair.found();
  }

  /** Returns whether the sketch uses a parameter as it is there, and not through a view. */
  boolean isDirect(Term parameter) {
    return requireNonNull(pairs.get(parameter)).wanted() == parameter;
  }

  /**
   * Returns the program's constants in the places where the sketch has a sample. An argument of the
   * parameter's name comes first.
   */
  List<@Nullable Object> constantsFor(String name, @Nullable Object sample, Terms terms) {
    List<@Nullable Object> constants = new ArrayList<>();
    for (Pair pair : pairs.values()) {
      Term wanted = pair.wanted().base();
      Term found = pair.found().base();
      if (wanted.kind == Term.Kind.CONSTANT && sample instanceof Number marker) {
        Expression node = (Expression) wanted.head;
        for (List<DoubleUnaryOperator> conversion : CONVERSIONS) {
          if (isNear(
              node.type().toDouble(node.value()),
              conversion.get(0).applyAsDouble(marker.doubleValue()))) {
            double number = conversion.get(1).applyAsDouble(terms.numberOf(found));
            // A pattern that computes in float may need a neighbour, to round to the program's
            // constant.
            constants.addAll(
                List.of(
                    number,
                    (double) Math.nextUp((float) number),
                    (double) Math.nextDown((float) number)));
          }
        }
      }
      for (int i = 0;
          wanted.kind == Term.Kind.CALL
              && i < Math.min(wanted.attributes.size(), found.attributes.size());
          i++) {
        Term.Attribute attribute = found.attributes.get(i);
        if (attribute.name().equals(name)) {
          constants.add(0, attribute.value());
        } else if (areAlike(wanted.attributes.get(i).value(), sample)) {
          constants.add(
              attribute.value() instanceof Tensor number ? number.item() : attribute.value());
        }
      }
    }
    return constants;
  }

  private static boolean areAlike(@Nullable Object argument, @Nullable Object sample) {
    Object plain = argument instanceof Tensor number ? number.item() : argument;
    if (plain instanceof Number number && sample instanceof Number marker) {
      return isNear(number.doubleValue(), marker.doubleValue());
    }
    return Objects.deepEquals(plain, sample);
  }

  /** A sample may have been rounded to a float on its way. */
  private static boolean isNear(double value, double sample) {
    return Math.abs(value - sample) <= 1e-6 * Math.abs(sample);
  }

  private boolean align(Term wanted, Term found, BooleanSupplier rest) {
    Term own = wanted.base();
    Term other = found.base();
    Pair known = pairs.get(own);
    if (known != null) {
      // A constant may be a parameter's sample in one place, and fixed in another.
      return (known.found().base() == other || (own.kind == Term.Kind.CONSTANT && fits(own, other)))
          && rest.getAsBoolean();
    } else if (comparisons++ > MOST_COMPARISONS || !fits(own, other)) {
      return false;
    }
    pairs.put(own, new Pair(wanted, found));
    boolean isAligned =
        align(own.operands, other.operands, 0, rest)
            || (own.isCommutative
                && align(
                    own.operands, List.of(other.operands.get(1), other.operands.get(0)), 0, rest));
    pairs.remove(own);
    return isAligned;
  }

  private boolean align(List<Term> wanted, List<Term> found, int from, BooleanSupplier rest) {
    return from == wanted.size()
        ? rest.getAsBoolean()
        : align(wanted.get(from), found.get(from), () -> align(wanted, found, from + 1, rest));
  }

  private static boolean fits(Term wanted, Term found) {
    return switch (wanted.kind) {
      case LEAF -> found.kind != Term.Kind.CONSTANT;
      case CONSTANT -> found.kind == Term.Kind.CONSTANT;
      default ->
          wanted.kind == found.kind
              && wanted.head.equals(found.head)
              && wanted.operands.size() == found.operands.size();
    };
  }
}
