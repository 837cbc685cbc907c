package dev.opsmith.spi;

/** Sees each component of a record that an operator returned, and may replace it. */
public interface Components {
  /** Returns the component that the new record is to have. */
  <T> T map(T component);
}
