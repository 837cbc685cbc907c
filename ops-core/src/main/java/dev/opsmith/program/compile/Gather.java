package dev.opsmith.program.compile;

import dev.opsmith.DType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which places of a flat sequence a view shows. Dimensions that can be joined are, so equal views
 * are equal here whatever their shapes are.
 */
record Gather(List<Long> sizes, List<Long> strides, long offset, long sourceCount) {
  static Gather of(TensorType view) {
    List<Long> sizes = new ArrayList<>();
    List<Long> strides = new ArrayList<>();
    for (int dim = 0; dim < view.shape().length; dim++) {
      long size = view.shape()[dim];
      long stride = view.strides()[dim];
      int last = sizes.size() - 1;
      if (size != 1 && last >= 0 && strides.get(last) == stride * size) {
        sizes.set(last, sizes.get(last) * size);
        strides.set(last, stride);
      } else if (size != 1) {
        sizes.add(size);
        strides.add(stride);
      }
    }
    return new Gather(sizes, strides, view.offset(), view.storageSize());
  }

  boolean isIdentity() {
    return offset == 0
        && (sizes.isEmpty()
            ? sourceCount == 1
            : sizes.equals(List.of(sourceCount)) && strides.get(0) == 1);
  }

  /** Returns the view of this shape that shows the same places, or null if no strides do. */
  @Nullable TensorType asView(DType dtype, long[] shape) {
    long[] own = new long[shape.length];
    int part = sizes.size() - 1;
    long covered = 1;
    for (int dim = shape.length - 1; dim >= 0; dim--) {
      if (shape[dim] != 1) {
        if (part < 0 || shape[dim] == 0 || sizes.get(part) % (covered * shape[dim]) != 0) {
          return null;
        }
        own[dim] = strides.get(part) * covered;
        covered *= shape[dim];
        if (covered == sizes.get(part)) {
          part--;
          covered = 1;
        }
      }
    }
    return new TensorType(dtype, shape, own, offset, sourceCount);
  }
}
