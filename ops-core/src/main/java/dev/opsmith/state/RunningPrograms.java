package dev.opsmith.state;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Counts the threads that are running a program, so that no helper threads compete with them for a
 * core.
 */
public final class RunningPrograms {
  private static final AtomicInteger COUNT = new AtomicInteger();

  private RunningPrograms() {}

  public static void enter() {
    COUNT.incrementAndGet();
  }

  public static void leave() {
    COUNT.decrementAndGet();
  }

  public static int count() {
    return COUNT.get();
  }
}
