package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Tensor;
import dev.opsmith.aten.sizes.Sizes;

/** How a tensor goes on beyond its edges. */
enum Border {
  REFLECT,
  REPLICATE,
  CIRCULAR;

  /** Whether a dimension of this size can be padded by these amounts. */
  private boolean fits(long size, long before, long after) {
    long length = Sizes.add(Sizes.add(size, before), after);
    return switch (this) {
      case REFLECT -> length > 0 && Math.max(before, after) < size;
      case REPLICATE -> length > 0;
      case CIRCULAR -> Math.max(0, Math.max(before, after)) <= uncut(size, before, after);
    };
  }

  void checkFits(Tensor self, long[] pad, int dims) {
    check(
        dims > 0 && pad.length == 2 * dims && (self.dim() == dims + 1 || self.dim() == dims + 2),
        "%s does not have a pair of amounts for each dimension of %s after the channels",
        pad,
        self);
    for (int i = 0; i < dims; i++) {
      long size = self.size(-1 - i);
      check(
          size > 0 && fits(size, pad[2 * i], pad[2 * i + 1]),
          "%s cannot be continued by %s",
          self,
          pad);
    }
  }

  /** The position in the input that one in the result shows. */
  long source(long target, long size, long before, long after) {
    long position = target - before;
    return switch (this) {
      case REFLECT -> size - 1 - Math.abs(size - 1 - Math.abs(position));
      case REPLICATE -> Math.max(0, Math.min(position, size - 1));
      // Only what is left after cutting goes round.
      case CIRCULAR ->
          Math.max(0, -before)
              + Math.floorMod(target - Math.max(0, before), uncut(size, before, after));
    };
  }

  private static long uncut(long size, long before, long after) {
    return size + Math.min(before, 0) + Math.min(after, 0);
  }
}
