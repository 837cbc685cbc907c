package dev.opsmith.aten.indexing;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Run;
import dev.opsmith.kernel.Runs;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * The elements of a tensor that an index picks along one dimension, as in {@code gather} and {@code
 * scatter}.
 */
final class IndexedLines {
  private static final double NANOS_PER_ELEMENT = 1.5;

  private final Tensor self;
  private final int dim;
  private final Tensor index;

  IndexedLines(Tensor self, long dim, Tensor index) {
    this.self = self;
    this.dim = Arguments.dim(self, dim);
    this.index = index;
  }

  void read(Tensor result) {
    if (index.numel() > 0) {
      Runs.over(corner(result), corner(index), origins())
          .forEach(
              NANOS_PER_ELEMENT,
              () ->
                  inChunks(
                      this::readFloats,
                      (run, done, places, count) ->
                          Moves.gather(
                              self.storage(),
                              0,
                              places,
                              0,
                              count,
                              run.storage(0),
                              run.offset(0) + done * run.stride(0),
                              run.stride(0))));
    }
  }

  /**
   * Writes each line in order, so the last write to a place wins. Returns the tensor that it wrote
   * to.
   */
  Tensor write(Tensor source, Moves.Combine combine) {
    if (index.numel() > 0) {
      Tensor[] operands = {corner(source), corner(index), origins()};
      // Threads share out a dimension along which no two writes can meet.
      int shared = dim == 0 ? operands[0].dim() - 1 : 0;
      int parts = shared == dim ? 1 : (int) operands[0].size(shared);
      Parallel.forEach(
          parts,
          NANOS_PER_ELEMENT * (double) index.numel() / parts,
          (from, to) ->
              Runs.over(
                      Stream.of(operands)
                          .map(each -> parts == 1 ? each : each.narrow(shared, from, to - from))
                          .toArray(Tensor[]::new))
                  .forEachInOrder(
                      inChunks(
                          run -> writeFloats(run, combine),
                          (run, done, places, count) ->
                              Moves.scatter(
                                  combine,
                                  run.storage(0),
                                  run.offset(0) + done * run.stride(0),
                                  run.stride(0),
                                  self.storage(),
                                  places,
                                  count))));
    }
    return self;
  }

  private interface Chunk {
    void move(Run run, int done, int[] places, int count);
  }

  /**
   * Moves the floats of a run along one line, up to the first position that is out of range.
   * Returns how many it moved.
   */
  private int readFloats(Run run) {
    long[] positions = index.storage().longs();
    float[] in = self.storage().floats();
    float[] out = run.storage(0).floats();
    long size = self.size(dim);
    int count = run.length();
    for (int i = 0, to = run.offset(0), at = run.offset(1), origin = run.offset(2);
        i < count;
        i++) {
      long position = positions[at + i];
      if (position < 0 || position >= size) {
        return i;
      }
      out[to + i] = in[origin + (int) position];
    }
    return count;
  }

  private int writeFloats(Run run, Moves.Combine combine) {
    long[] positions = index.storage().longs();
    float[] in = run.storage(0).floats();
    float[] out = self.storage().floats();
    long size = self.size(dim);
    boolean adds = combine == Moves.Combine.SUM;
    int count = adds || combine == Moves.Combine.SET ? run.length() : 0;
    for (int i = 0, from = run.offset(0), at = run.offset(1), origin = run.offset(2);
        i < count;
        i++) {
      long position = positions[at + i];
      if (position < 0 || position >= size) {
        return i;
      }
      int to = origin + (int) position;
      out[to] = adds ? out[to] + in[from + i] : in[from + i];
    }
    return count;
  }

  /**
   * Takes the loop for the usual case, which needs no list of places, and the one for all others.
   */
  private Consumer<Run> inChunks(ToIntFunction<Run> floats, Chunk chunk) {
    int[] places = new int[(int) Math.min(Moves.CHUNK, index.numel())];
    long size = Sizes.along(self, dim);
    int stride = self.dim() == 0 ? 0 : (int) self.stride(dim);
    long[] wide = index.dtype() == DType.INT64 ? index.storage().longs() : null;
    return run -> {
      int indexStep = run.stride(1);
      int originStep = run.stride(2);
      boolean isUsual =
          self.dtype() == DType.FLOAT32
              && wide != null
              && stride == 1
              && originStep == 0
              && indexStep == 1
              && run.stride(0) == 1;
      for (int done = isUsual ? floats.applyAsInt(run) : 0, count;
          (count = Math.min(places.length, run.length() - done)) > 0;
          done += count) {
        int at = run.offset(1) + done * indexStep;
        int origin = run.offset(2) + done * originStep;
        for (int i = 0; i < count; i++) {
          long position =
              wide != null ? wide[at + i * indexStep] : run.storage(1).getLong(at + i * indexStep);
          if (position < 0 || position >= size) {
            throw IndexChecks.outside(self, dim, position);
          }
          places[i] = origin + i * originStep + (int) position * stride;
        }
        chunk.move(run, done, places, count);
      }
    };
  }

  /** Views the first element of the line that each element of the index is for. */
  private Tensor origins() {
    long[] strides = stridesOf(self);
    strides[dim] = 0;
    return Tensor.over(self.storage(), self.storageOffset(), shape(), strides);
  }

  /** Views the part of a tensor that the index covers. */
  private Tensor corner(Tensor tensor) {
    return Tensor.over(tensor.storage(), tensor.storageOffset(), shape(), stridesOf(tensor));
  }

  private long[] shape() {
    return index.dim() == 0 ? new long[] {1} : index.shape();
  }

  private static long[] stridesOf(Tensor tensor) {
    return tensor.dim() == 0 ? new long[1] : tensor.strides();
  }
}
