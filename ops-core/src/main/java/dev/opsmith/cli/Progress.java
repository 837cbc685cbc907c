package dev.opsmith.cli;

import java.io.PrintWriter;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;

/** Tells how far a long task is, once a second. Of a short one it says nothing. */
final class Progress implements DoubleConsumer {
  private static final long PERIOD_NANOS = 1_000_000_000;

  private final String task;
  private final PrintWriter out;
  private final LongSupplier clock;
  private long last;
  private boolean hasTold;

  Progress(String task, PrintWriter out, LongSupplier clock) {
    this.task = task;
    this.out = out;
    this.clock = clock;
    this.last = clock.getAsLong();
  }

  @Override
  public void accept(double share) {
    long now = clock.getAsLong();
    if (now - last >= PERIOD_NANOS || (share == 1 && hasTold)) {
      out.println(task + ": " + (int) (100 * share) + "%");
      out.flush();
      last = now;
      hasTold = true;
    }
  }
}
