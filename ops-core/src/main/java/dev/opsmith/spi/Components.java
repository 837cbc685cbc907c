package dev.opsmith.spi;

import org.jspecify.annotations.Nullable;

/**
 * Sees each component of a record that an operator returned, and may replace it. Only Opsmith
 * implements it.
 */
public interface Components {
  /** Returns the component that the new record is to have. */
  <T> T map(T component);

  /** Does the same for a component that may be null. */
  <T> @Nullable T mapOptional(@Nullable T component);
}
