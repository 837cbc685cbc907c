package dev.opsmith.aten.indexing;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Run;
import dev.opsmith.kernel.Runs;

/**
 * What some tensors of positions select from a tensor. Every position is checked, and turned into a
 * distance in storage, before anything is read or written.
 */
final class IndexedElements {
  private static final double NANOS_PER_ELEMENT = 2;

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
    beside(result).forEach(NANOS_PER_ELEMENT, () -> IndexedElements::readRun);
    return result;
  }

  /** Writes in row-major order of the picks, so the last write to a place wins. */
  void write(Tensor values, boolean accumulate) {
    Tensor stretched = Arguments.stretch(values, shape);
    beside(stretched)
        .forEachInOrder(
            run -> {
              Storage target = run.storage(1);
              Storage source = run.storage(2);
              for (int i = 0; i < run.length(); i++) {
                int to = place(run, i);
                int from = run.offset(2) + i * run.stride(2);
                if (!accumulate) {
                  target.set(to, source, from);
                } else if (target.dtype().isComplex()) {
                  target.setComplex(to, target.getComplex(to).plus(source.getComplex(from)));
                } else if (target.dtype().isFloatingPoint()) {
                  target.setDouble(to, target.getDouble(to) + source.getDouble(from));
                } else {
                  target.setLong(to, target.getLong(to) + source.getLong(from));
                }
              }
            });
  }

  private static void readRun(Run run) {
    if (run.stride(0) == 0) {
      Elements.copy(
          run.storage(1),
          place(run, 0),
          run.stride(1),
          run.storage(2),
          run.offset(2),
          run.stride(2),
          run.length());
      return;
    }
    for (int i = 0; i < run.length(); i++) {
      run.storage(2).set(run.offset(2) + i * run.stride(2), run.storage(1), place(run, i));
    }
  }

  private static int place(Run run, int i) {
    return run.storage(0).ints()[run.offset(0) + i * run.stride(0)]
        + run.offset(1)
        + i * run.stride(1);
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
                  for (int i = 0; i < run.length(); i++) {
                    long position = run.storage(1).getLong(run.offset(1) + i * run.stride(1));
                    if (position >= size || position < (wraps ? -size : 0)) {
                      throw IndexChecks.outside(self, dim, position);
                    }
                    sums[run.offset(0) + i * run.stride(0)] +=
                        (int) ((position < 0 ? position + size : position) * stride);
                  }
                });
  }
}
