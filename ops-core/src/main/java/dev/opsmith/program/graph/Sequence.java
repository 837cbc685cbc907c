package dev.opsmith.program.graph;

import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The linked nodes of a graph or of a block. They read and fill the slots of one run. */
public final class Sequence {
  /**
   * A way to run sequences. A branch or a loop runs its blocks in the same way as the sequence that
   * it is in.
   */
  public interface Runner {
    /** Runs each node as it is written. */
    Runner AS_WRITTEN = (sequence, values) -> sequence.runAsWritten(values);

    void run(Sequence sequence, @Nullable Object[] values);
  }

  /** What a node does to the slots. */
  public interface Work {
    void run(@Nullable Object[] values, Runner runner);
  }

  /**
   * One node.
   *
   * @param call null unless the work is nothing but that call
   * @param read the slots that it reads
   * @param made the slots that it fills
   * @param freed the sequence's own slots that nothing reads after it
   */
  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  public record Entry(
      Node node, Work work, @Nullable BoundCall call, int[] read, int[] made, int[] freed) {}

  private final List<Entry> entries;
  private final int[] results;

  Sequence(List<Entry> entries, int[] results) {
    this.entries = entries;
    this.results = results;
  }

  public List<Entry> entries() {
    return entries;
  }

  /**
   * Returns the slots that hold a value before an entry, and are read by it, by a later one, or as
   * results.
   */
  public int[] liveBefore(int index) {
    BitSet live = new BitSet();
    IntStream.of(results).forEach(live::set);
    for (int i = entries.size() - 1; i >= index; i--) {
      IntStream.of(entries.get(i).made()).forEach(live::clear);
      IntStream.of(entries.get(i).read()).forEach(live::set);
    }
    return live.stream().toArray();
  }

  /** Runs one entry as it is written, and lets go of what it was the last to read. */
  public void runEntry(int index, @Nullable Object[] values, Runner runner) {
    checkInterrupt();
    Entry entry = entries.get(index);
    try {
      entry.work().run(values, runner);
    } catch (IllegalArgumentException e) {
      throw entry.node().blocks().isEmpty() ? inStep(entry.node(), e) : e;
    }
    for (int slot : entry.freed()) {
      values[slot] = null;
    }
  }

  /** Returns a refusal that also says where in the graph it came from. */
  public static IllegalArgumentException inStep(Node node, IllegalArgumentException refusal) {
    return new IllegalArgumentException(refusal.getMessage() + "\n  in the step " + node, refusal);
  }

  /** Ends a run whose thread has been interrupted. The thread stays so. */
  public static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw cancellation();
    }
  }

  public static CancellationException cancellation() {
    return new CancellationException("the run was cancelled, because its thread was interrupted");
  }

  private void runAsWritten(@Nullable Object[] values) {
    for (int i = 0; i < entries.size(); i++) {
      runEntry(i, values, Runner.AS_WRITTEN);
    }
  }
}
