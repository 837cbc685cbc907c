package dev.opsmith.spi;

import dev.opsmith.dispatch.LoadedLibrary;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The way into the dispatcher for one library's stubs, when the {@link Guard} says no. It needs no
 * lookup, so stubs work wherever their classes load.
 */
public final class Route {
  private final LoadedLibrary library;

  /** Creates the route to a library's overloads. */
  public Route(Library library) {
    this.library = LoadedLibrary.of(library);
  }

  /**
   * Dispatches a call that has every argument, in the stub's Java types, and returns its result.
   */
  public Object call(int index, @Nullable Object[] arguments) {
    return Objects.requireNonNull(callNullable(index, arguments), "the kernel returned null");
  }

  /** Does the same for an overload that returns {@code void}, or may return null. */
  public @Nullable Object callNullable(int index, @Nullable Object[] arguments) {
    return library.operator(index).callWithAll(arguments);
  }
}
