package dev.opsmith.kernel;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.shape.LoopNest;
import dev.opsmith.shape.Shapes;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Iterates over several tensors of the same shape together, one {@link Run} of evenly spaced
 * elements at a time. The runs are as long as the tensors' strides allow, and follow the order of
 * the first tensor's elements in its storage.
 */
public final class Runs {
  private final LoopNest nest;
  private final Storage[] storages;
  private final int[] origins;
  private final int count;

  private Runs(Tensor[] tensors) {
    long[] shape = tensors[0].shape();
    long[][] strides = new long[tensors.length][];
    storages = new Storage[tensors.length];
    origins = new int[tensors.length];
    for (int i = 0; i < tensors.length; i++) {
      if (!Arrays.equals(tensors[i].shape(), shape) || tensors[i].numel() > Integer.MAX_VALUE) {
        throw Arguments.refusal(
            "Runs",
            "needs one shape of under 2^31 elements, but got %s and %s",
            tensors[0],
            tensors[i]);
      }
      strides[i] = tensors[i].strides();
      storages[i] = tensors[i].storage();
      origins[i] = (int) tensors[i].storageOffset();
    }
    nest = new LoopNest(Shapes.outermostFirst(shape, strides[0]), shape, strides);
    count = (int) tensors[0].numel();
  }

  /**
   * Returns an iteration over tensors that have the same shape. If their shapes differ, broadcast
   * them with {@link Arguments#stretch} first.
   */
  public static Runs over(Tensor... tensors) {
    return new Runs(tensors);
  }

  /** Calls {@code body} for each run in order, on the calling thread. */
  public void forEachInOrder(Consumer<Run> body) {
    visit(0, count, new Run(storages), body);
  }

  /**
   * Processes every run, on several threads if there is enough work. Each thread gets its own
   * callback from {@code bodies}.
   *
   * @param nanosPerElement a rough estimate of the time for one element, which determines whether
   *     it is worth using more threads
   */
  public void forEach(double nanosPerElement, Supplier<Consumer<Run>> bodies) {

    Parallel.forEachWithScratch(
        count,
        nanosPerElement,
        () -> {
          Run run = new Run(storages);
          Consumer<Run> body = bodies.get();
          return (from, to) -> visit(from, to, run, body);
        });
  }

  LoopNest nest() {
    return nest;
  }

  private void visit(int from, int to, Run run, Consumer<Run> body) {
    // How many runs follow this one at an even distance, and so need no division to be found.
    long following = 0;
    for (int at = from; at < to; at += run.length) {
      boolean isNext = following-- > 0;
      long inside = isNext ? 0 : at % nest.innerSize();
      following = isNext ? following : inside > 0 ? 0 : nest.runsAfter(at);
      run.length = (int) Math.min(to - at, nest.innerSize() - inside);
      for (int i = 0; i < storages.length; i++) {
        run.offsets[i] =
            isNext ? run.offsets[i] + nest.runStride(i) : origins[i] + nest.offset(i, at);
        run.strides[i] = nest.innerStride(i);
      }
      body.accept(run);
    }
  }
}
