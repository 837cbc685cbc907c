package dev.opsmith.spi;

import dev.opsmith.dispatch.OperatorTable;
import dev.opsmith.library.LoadedLibrary;
import dev.opsmith.refusal.Refusals;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The way into the dispatcher for one library's stubs, when the {@link Guard} says no. It needs no
 * lookup, so stubs work wherever their classes load.
 */
public final class Route {
  private final OperatorTable operators;

  /** Creates the route to a library's overloads. */
  public Route(Library library) {
    this.operators = OperatorTable.of(LoadedLibrary.of(library));
  }

  /**
   * Dispatches a call that has every argument, in the stub's Java types, and returns its result.
   */
  public Object call(int index, @Nullable Object[] arguments) {
    return Objects.requireNonNull(callNullable(index, arguments), "the kernel returned null");
  }

  /** Does the same for an overload that returns {@code void}, or may return null. */
  public @Nullable Object callNullable(int index, @Nullable Object[] arguments) {
    return operators.get(index).callWithAll(arguments);
  }

  /**
   * Returns what a stub is to throw when its kernel has thrown this: a refusal with the operator's
   * name in front, or else the very same exception.
   */
  public IllegalArgumentException refused(int index, IllegalArgumentException thrown) {
    return Refusals.leaving(operators.get(index).name(), thrown);
  }
}
