package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Gives a loop runs with stride 1 and the dtypes that it wants, whatever the tensors have. A tensor
 * that differs goes through a small buffer, so one loop serves every layout and nothing is copied
 * whole. The first tensor is written, and the others are read.
 */
final class RunConverter implements Consumer<Run> {
  /** Small enough for a few buffers to stay in the first-level cache. */
  private static final int CHUNK = 1024;

  /** Many short runs are better served by a buffer that stays with the converter. */
  private static final int SHORTEST_BORROWED = 256;

  private static final Storage NONE = Storage.wrap(DType.FLOAT32, new float[0]);

  /** The float32 buffers that a thread has used before. Halves need a few for each call. */
  private static final ThreadLocal<Deque<float[]>> IDLE = ThreadLocal.withInitial(ArrayDeque::new);

  private final DType[] dtypes;
  private final Consumer<Run> loop;
  private final Storage[] buffers;
  private final Run packed;

  RunConverter(DType[] dtypes, Consumer<Run> loop) {
    this.dtypes = dtypes;
    this.loop = loop;
    this.buffers = new Storage[dtypes.length];
    this.packed = new Run(new Storage[dtypes.length]);
    Arrays.fill(packed.strides, 1);
    Arrays.fill(buffers, NONE);
  }

  @Override
  public void accept(Run run) {
    int chunk = run.length;
    for (int i = 0; i < dtypes.length; i++) {
      if (isBuffered(run, i)) {
        chunk = Math.min(chunk, CHUNK);
        prepareBuffer(i, chunk);
      }
    }
    for (int done = 0; done < run.length; done += packed.length) {
      packed.length = Math.min(chunk, run.length - done);
      for (int i = 0; i < dtypes.length; i++) {
        pack(run, i, done);
      }
      loop.accept(packed);
      if (isBuffered(run, 0)) {
        Elements.copy(
            buffers[0],
            0,
            1,
            run.storages[0],
            run.offsets[0] + done * run.strides[0],
            run.strides[0],
            packed.length);
      }
    }
    for (int i = dtypes.length - 1; i >= 0; i--) {
      if (isBuffered(run, i) && isBorrowed(i, chunk)) {
        IDLE.get().push(buffers[i].floats());
        buffers[i] = NONE;
      }
    }
  }

  private void prepareBuffer(int tensor, int length) {
    if (isBorrowed(tensor, length)) {
      float[] array = IDLE.get().poll();
      buffers[tensor] = Storage.wrap(DType.FLOAT32, array == null ? new float[CHUNK] : array);
    } else if (buffers[tensor].size() < length) {
      buffers[tensor] = Tensor.zeros(dtypes[tensor], length).storage();
    }
  }

  private boolean isBorrowed(int tensor, int length) {
    return dtypes[tensor] == DType.FLOAT32 && length >= SHORTEST_BORROWED;
  }

  private void pack(Run run, int tensor, int done) {
    int offset = run.offsets[tensor] + done * run.strides[tensor];
    if (!isBuffered(run, tensor)) {
      packed.storages[tensor] = run.storages[tensor];
      packed.offsets[tensor] = offset;
      return;
    }

    packed.storages[tensor] = buffers[tensor];
    packed.offsets[tensor] = 0;
    // One repeated element is still there from the run's first chunk.
    if (tensor > 0 && (done == 0 || run.strides[tensor] != 0)) {
      Elements.copy(
          run.storages[tensor], offset, run.strides[tensor], buffers[tensor], 0, 1, packed.length);
    }
  }

  private boolean isBuffered(Run run, int tensor) {
    return run.storages[tensor].dtype() != dtypes[tensor]
        || (run.strides[tensor] != 1 && run.length > 1);
  }
}
