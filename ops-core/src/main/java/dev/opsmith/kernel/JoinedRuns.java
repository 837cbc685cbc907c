package dev.opsmith.kernel;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.shape.LoopNest;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Walks tensors as {@link Runs} does, but joins runs that are too short for a vector loop, as they
 * are when a few numbers are broadcast. A tensor whose runs do not follow each other goes through a
 * buffer. The first tensor is written, and the others are read.
 */
final class JoinedRuns implements Parallel.Range {
  private static final int SHORTEST_ALONE = 128;
  private static final int CHUNK = 1024;

  private final Tensor[] tensors;
  private final LoopNest nest;
  private final int length;
  private final Consumer<Run> body;
  private final Run joined;

  /**
   * For each tensor, where its buffer was last filled from and with how many runs. A broadcast row
   * is copied only once.
   */
  private final int[] heldOffsets;

  private final int[] heldRuns;

  private JoinedRuns(Tensor[] tensors, LoopNest nest, Consumer<Run> body) {
    this.tensors = tensors;
    this.nest = nest;
    this.length = (int) nest.innerSize();
    this.body = body;
    this.joined = new Run(new Storage[tensors.length]);
    this.heldOffsets = new int[tensors.length];
    this.heldRuns = new int[tensors.length];
    Arrays.fill(joined.strides, 1);
    Arrays.setAll(
        joined.storages,
        i ->
            isBuffered(i)
                ? Tensor.zeros(tensors[i].dtype(), CHUNK).storage()
                : tensors[i].storage());
  }

  static void forEach(Tensor[] tensors, double nanosPerElement, Supplier<Consumer<Run>> bodies) {
    Runs runs = Runs.over(tensors);
    LoopNest nest = runs.nest();
    long count = tensors[0].numel();
    if (count < CHUNK || nest.innerSize() >= SHORTEST_ALONE || nest.runsAfter(0) == 0) {
      runs.forEach(nanosPerElement, bodies);
    } else {
      Parallel.forEachWithScratch(
          (int) (count / nest.innerSize()),
          nanosPerElement * (double) nest.innerSize(),
          () -> new JoinedRuns(tensors, nest, bodies.get()));
    }
  }

  @Override
  public void run(int from, int to) {
    for (int first = from, runs; first < to; first += runs) {
      int element = first * length;
      runs = (int) Math.min(Math.min(to - first, CHUNK / length), nest.runsAfter(element) + 1);
      for (int i = 0; i < tensors.length; i++) {
        int offset = (int) tensors[i].storageOffset() + nest.offset(i, element);
        joined.offsets[i] = isBuffered(i) ? 0 : offset;
        if (i > 0 && isBuffered(i) && (offset != heldOffsets[i] || runs > heldRuns[i])) {
          transfer(i, offset, runs);
          heldOffsets[i] = offset;
          heldRuns[i] = runs;
        }
      }
      joined.length = runs * length;
      body.accept(joined);
      if (isBuffered(0)) {
        transfer(0, (int) tensors[0].storageOffset() + nest.offset(0, element), runs);
      }
    }
  }

  private boolean isBuffered(int tensor) {
    return nest.innerStride(tensor) != 1 || nest.runStride(tensor) != length;
  }

  /** Copies along the runs or across them, whichever takes fewer calls. */
  private void transfer(int tensor, int offset, int runs) {
    Storage storage = tensors[tensor].storage();
    Storage buffer = joined.storages[tensor];
    boolean isAlong = length >= runs;
    int stride = isAlong ? nest.innerStride(tensor) : nest.runStride(tensor);
    int pitch = isAlong ? nest.runStride(tensor) : nest.innerStride(tensor);
    int step = isAlong ? 1 : length;
    for (int line = 0; line < Math.min(length, runs); line++) {
      int at = isAlong ? line * length : line;
      if (tensor == 0) {
        Elements.copy(
            buffer, at, step, storage, offset + line * pitch, stride, Math.max(length, runs));
      } else {
        Elements.copy(
            storage, offset + line * pitch, stride, buffer, at, step, Math.max(length, runs));
      }
    }
  }
}
