package dev.opsmith;

/**
 * A change to the calling thread's settings that lasts until you close the scope. Use it in a
 * try-with-resources statement.
 */
public interface Scope extends AutoCloseable {
  /**
   * Undoes the change. Closing again does nothing.
   *
   * @throws IllegalStateException if the calling thread is not the one that opened the scope
   */
  @Override
  void close();
}
