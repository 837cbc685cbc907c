package dev.opsmith.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a type that shows which values share storage, such as {@code a!} in {@code
 * Tensor(a!)}. Other examples are {@code a} and {@code a -> *}.
 *
 * <p>Each letter names an alias set. Values in one schema that are in the same set may share
 * storage. The set {@code *} is a wildcard that may contain any value. A {@code !} means that the
 * operator writes to the value.
 *
 * <p>A {@code !} without a letter, as in {@code Tensor!}, puts a mutable value in a set of its own.
 * As in PyTorch, those sets are named {@code $0}, {@code $1} and so on.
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

  /**
   * Returns the sets that the value is in after the call, which follow the arrow. The list is empty
   * if there is no arrow.
   */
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
