package dev.opsmith;

/** A change to the calling thread that lasts until it is closed. Use it in a try-with-resources. */
public interface Scope extends AutoCloseable {
  /**
   * Undoes the change. Closing again does nothing.
   *
   * @throws IllegalStateException on another thread than the one that opened it
   */
  @Override
  void close();
}
