package dev.opsmith.aten.indexing;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Run;
import dev.opsmith.kernel.Runs;

/**
 * What some tensors of positions select from a tensor. Every position is checked, and turned into a
 * distance in storage, before anything is read or written.
 */
final class IndexedElements {
  private static final double NANOS_PER_ELEMENT = 2;
  private static final int SHORTEST_SLICE = 16;

  private final Tensor self;

  /** For each pick, how far it is from the tensor's first element. */
  private final Tensor distances;

  /** The selection's shape, and the steps through the tensor and through the distances along it. */
  private final long[] shape;

  private final long[] selfStrides;
  private final long[] distanceStrides;

  /** Takes whether -1 is the last position. */
  IndexedElements(Subscript subscript, boolean wraps) {
    self = subscript.self;
    distances = Outputs.allocate(DType.INT32, subscript.picks);
    for (int dim = 0; dim < self.dim(); dim++) {
      Tensor positions = subscript.positions[dim];
      if (positions != null) {
        addDistances(dim, positions, wraps);
      }
    }
    shape = subscript.shape();
    selfStrides = subscript.inSelection(new long[distances.dim()], self.strides());
    distanceStrides = subscript.inSelection(distances.strides(), new long[self.dim()]);
  }

  Tensor read() {
    Tensor result = Outputs.allocate(self.dtype(), shape);
    beside(result)
        .forEach(
            NANOS_PER_ELEMENT,
            () -> {
              int[] places = newPlaces();
              return run -> readRun(run, places);
            });
    return result;
  }

  /** Writes in row-major order of the picks, so the last write to a place wins. */
  void write(Tensor values, boolean accumulate) {
    Tensor stretched = Arguments.stretch(values, shape);
    int[] places = newPlaces();
    Moves.Combine combine = accumulate ? Moves.Combine.SUM : Moves.Combine.SET;
    beside(stretched)
        .forEachInOrder(
            run -> {
              if (run.stride(0) == 0 && writeSlice(run, accumulate)) {
                return;
              }
              for (int done = 0, count; (count = list(run, done, places)) > 0; done += count) {
                Moves.scatter(
                    combine,
                    run.storage(2),
                    run.offset(2) + done * run.stride(2),
                    run.stride(2),
                    run.storage(1),
                    places,
                    count);
              }
            });
  }

  private static void readRun(Run run, int[] places) {
    if (run.stride(0) == 0) {
      Elements.copy(
          run.storage(1),
          run.storage(0).ints()[run.offset(0)] + run.offset(1),
          run.stride(1),
          run.storage(2),
          run.offset(2),
          run.stride(2),
          run.length());
      return;
    }
    if (run.stride(0) == 1 && run.stride(1) == 0) {
      Moves.gather(
          run.storage(1),
          run.offset(1),
          run.storage(0).ints(),
          run.offset(0),
          run.length(),
          run.storage(2),
          run.offset(2),
          run.stride(2));
      return;
    }
    for (int done = 0, count; (count = list(run, done, places)) > 0; done += count) {
      Moves.gather(
          run.storage(1),
          0,
          places,
          0,
          count,
          run.storage(2),
          run.offset(2) + done * run.stride(2),
          run.stride(2));
    }
  }

  /** Writes a run that belongs to one pick, and returns false if there is no fast way to. */
  private static boolean writeSlice(Run run, boolean accumulate) {
    int place = run.storage(0).ints()[run.offset(0)] + run.offset(1);
    if (run.length() < SHORTEST_SLICE || run.stride(1) != 1) {
      return false;
    } else if (!accumulate) {
      Elements.copy(
          run.storage(2), run.offset(2), run.stride(2), run.storage(1), place, 1, run.length());
    } else if (run.storage(1).dtype() == DType.FLOAT32 && run.stride(2) == 1) {
      Row sums = Row.wrap(run.storage(1).floats(), place, run.length());
      sums.setSum(sums, 1, Row.wrap(run.storage(2).floats(), run.offset(2), run.length()));
    } else {
      return false;
    }
    return true;
  }

  private int[] newPlaces() {
    return new int[(int) Math.min(Moves.CHUNK, Arguments.count(shape))];
  }

  /** Lists the next places in the tensor that a run selects, and returns how many they are. */
  private static int list(Run run, int done, int[] places) {
    int count = Math.min(places.length, run.length() - done);
    int[] distances = run.storage(0).ints();
    int distanceStep = run.stride(0);
    int step = run.stride(1);
    int at = run.offset(0) + done * distanceStep;
    int origin = run.offset(1) + done * step;
    for (int i = 0; i < count; i++) {
      places[i] = distances[at + i * distanceStep] + origin + i * step;
    }
    return count;
  }

  private Runs beside(Tensor other) {
    return Runs.over(
        Tensor.over(distances.storage(), 0, shape, distanceStrides),
        Tensor.over(self.storage(), self.storageOffset(), shape, selfStrides),
        other);
  }

  private void addDistances(int dim, Tensor positions, boolean wraps) {

    int[] sums = distances.storage().ints();
    long size = self.size(dim);
    long stride = self.stride(dim);
    Runs.over(distances, Arguments.stretch(positions, distances.shape()))
        .forEach(
            NANOS_PER_ELEMENT,
            () ->
                run -> {
                  Storage source = run.storage(1);
                  long[] wide = source.dtype() == DType.INT64 ? source.longs() : null;
                  for (int i = 0,
                          from = run.offset(1),
                          to = run.offset(0),
                          fromStep = run.stride(1),
                          toStep = run.stride(0);
                      i < run.length();
                      i++, from += fromStep, to += toStep) {
                    long position = wide != null ? wide[from] : source.getLong(from);
                    if (position >= size || position < (wraps ? -size : 0)) {
                      throw IndexChecks.outside(self, dim, position);
                    }
                    sums[to] += (int) ((position < 0 ? position + size : position) * stride);
                  }
                });
  }
}
