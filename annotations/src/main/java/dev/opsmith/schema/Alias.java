package dev.opsmith.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An alias annotation: {@code a}, {@code a!}, {@code a -> *}. Values of one schema that name the
 * same set may share storage, and {@code *} is the set that may hold anything.
 *
 * <p>A bare {@code !}, as in {@code Tensor!}, marks a mutable value that is in a set of its own. As
 * in PyTorch, those sets are called {@code $0}, {@code $1} and so on.
 */
public final class Alias {
  private static final String UNNAMED = "$";

  private final List<String> sets;
  private final boolean mutable;
  private final List<String> setsAfter;

  Alias(List<String> sets, boolean mutable, List<String> setsAfter) {
    this.sets = List.copyOf(sets);
    this.mutable = mutable;
    this.setsAfter = List.copyOf(setsAfter);
  }

  /** Takes the number of bare annotations that come before this one in its schema. */
  static Alias bare(int index) {
    return new Alias(List.of(UNNAMED + index), true, List.of());
  }

  /** The annotation as it stands in a type. */
  String spelling() {
    return sets.get(0).startsWith(UNNAMED) ? "!" : "(" + this + ")";
  }

  /** Returns the sets that the value is in before the call. */
  public List<String> sets() {
    return sets;
  }

  /** Returns the sets after the arrow, which the call puts the value in; none without an arrow. */
  public List<String> setsAfter() {
    return setsAfter;
  }

  /** Returns whether the operator writes to the value. */
  public boolean isMutable() {
    return mutable;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Alias that && toString().equals(that.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return String.join("|", sets)
        + (mutable ? "!" : "")
        + (setsAfter.isEmpty() ? "" : " -> " + String.join("|", setsAfter));
  }
}
