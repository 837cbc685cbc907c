package dev.opsmith.program;

import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import dev.opsmith.program.graph.Plan;
import dev.opsmith.program.graph.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * The weights that a program's runs write to, such as a decoder's cache. Runs take turns at them.
 */
final class ProgramState {
  /** Programs that share buffers share this too. */
  private final ReentrantLock lock;

  private final List<StateBuffer> buffers;

  /** Lets the next thread have the buffers when it is closed. */
  interface Turn extends AutoCloseable {
    @Override
    void close();
  }

  private ProgramState(ReentrantLock lock, List<StateBuffer> buffers) {
    this.lock = lock;
    this.buffers = buffers;
  }

  static ProgramState of(Plan plan, Tensor[] weights) {
    return new ProgramState(new ReentrantLock(), List.of()).with(plan, weights);
  }

  /**
   * Returns the state of a program in which some weights were replaced. It shares the other buffers
   * with this one.
   */
  ProgramState with(Plan plan, Tensor[] weights) {
    IdentityHashMap<Storage, LongSummaryStatistics> spans = new IdentityHashMap<>();
    for (int i = 0; i < weights.length; i++) {
      if (plan.isWritten(plan.graph().weights().get(i).storage())
          && !plan.device().equals(Device.META)
          && weights[i].numel() > 0) {
        LongSummaryStatistics span =
            spans.computeIfAbsent(weights[i].storage(), key -> new LongSummaryStatistics());
        span.accept(weights[i].storageOffset());
        span.accept(weights[i].storageOffset() + Elements.span(weights[i]));
      }
    }
    Map<StateBuffer.Place, StateBuffer> known = new HashMap<>();
    buffers.forEach(buffer -> known.put(buffer.place, buffer));
    List<StateBuffer> others = new ArrayList<>();
    spans.forEach(
        (storage, span) ->
            others.add(
                known.computeIfAbsent(
                    new StateBuffer.Place(storage, span.getMin(), span.getMax() - span.getMin()),
                    StateBuffer::new)));
    return new ProgramState(lock, others);
  }

  /** Returns the state of a program that has these copies of the storages. */
  ProgramState in(List<Storage> storages, List<Storage> copies) {
    return new ProgramState(
        new ReentrantLock(),
        buffers.stream()
            .map(buffer -> buffer.in(copies.get(storages.indexOf(buffer.place.storage()))))
            .filter(buffer -> !buffer.place.storage().backend().device().equals(Device.META))
            .toList());
  }

  /** Waits until no run is under way, and keeps others from starting until the turn is closed. */
  Turn hold() {
    lock.lock();
    return checked();
  }

  /**
   * Makes a run in its turn. If it fails, its writes are undone, or else later runs are refused.
   */
  <T> T run(Supplier<T> run) {
    try {
      lock.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Sequence.cancellation();
    }
    Turn turn = checked();
    try (turn) {
      buffers.forEach(StateBuffer::beginRun);
      try {
        return run.get();
      } catch (RuntimeException | Error e) {
        buffers.forEach(StateBuffer::undoRun);
        throw e;
      }
    }
  }

  void reset() {
    lock.lock();
    try {
      buffers.forEach(StateBuffer::reset);
    } finally {
      lock.unlock();
    }
  }

  private Turn checked() {
    if (buffers.stream().anyMatch(StateBuffer::isHalfWritten)) {
      lock.unlock();
      throw new IllegalStateException(
          "an earlier run failed or was cancelled after it had begun to write to the program's buffers; call reset(), or go on from a fork that was made before");
    }
    return lock::unlock;
  }
}
