package dev.opsmith.aten.copies;

import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;

/** The Meta kernels of copies. The CPU's kernels call them too. */
final class CopyShapes {
  private CopyShapes() {}

  @Kernel(value = "aten::copy_", backend = Meta.class)
  static Tensor copyInPlace(Tensor self, Tensor src, boolean nonBlocking) {
    source(self, src);
    return self;
  }

  @Kernel(value = "aten::flip", backend = Meta.class)
  static Tensor flip(Tensor self, long[] dims) {
    Arguments.dims(self, dims);
    return self.emptyLike();
  }

  /** Checks a copy, and returns its source stretched to the shape of its target. */
  static Tensor source(Tensor target, Tensor source) {
    Outputs.checkWritable(target);
    return Arguments.stretch(source, target.shape());
  }
}
