package dev.opsmith.state;

import dev.opsmith.Scope;

/** A scope that changes something for one thread, and undoes that once. */
public abstract class ThreadScope implements Scope {
  private final Thread owner = Thread.currentThread();
  private boolean isClosed;

  protected abstract void undo();

  public final boolean isClosed() {
    return isClosed;
  }

  @Override
  public final void close() {
    if (Thread.currentThread() != owner) {
      throw new IllegalStateException("a scope must be closed on the thread that opened it");
    }
    if (!isClosed) {
      isClosed = true;
      undo();
    }
  }
}
