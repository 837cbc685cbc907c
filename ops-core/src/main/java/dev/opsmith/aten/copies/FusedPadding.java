package dev.opsmith.aten.copies;

import dev.opsmith.Cpu;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Runs;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Pads in one pass: it copies the inside, and then fills only the borders. */
final class FusedPadding {
  /** A smaller tensor gains nothing from this. */
  private static final int FEWEST = 256;

  private FusedPadding() {}

  @Kernel(value = "aten::constant_pad_nd", backend = Cpu.class)
  static Tensor constantPadNd(Tensor self, long[] pad, Scalar value) {
    if (!onlyGrows(self, pad)) {
      return Padding.constantPad(self, pad, value);
    }
    Arguments.fits(value, self.dtype());
    Tensor result = withInside(self, pad);
    boolean isZero = Double.doubleToRawLongBits(value.doubleValue()) == 0;
    for (int i = 0; !isZero && i < pad.length; i += 2) {
      result.narrow(-1 - i / 2, 0, pad[i]).fill_(value);
      result.narrow(-1 - i / 2, result.size(-1 - i / 2) - pad[i + 1], pad[i + 1]).fill_(value);
    }
    return result;
  }

  @Kernel(value = "aten::reflection_pad1d", backend = Cpu.class)
  static Tensor reflectionPad1d(Tensor self, long[] padding) {
    return continued(self, padding, 1, Border.REFLECT);
  }

  @Kernel(value = "aten::reflection_pad2d", backend = Cpu.class)
  static Tensor reflectionPad2d(Tensor self, long[] padding) {
    return continued(self, padding, 2, Border.REFLECT);
  }

  @Kernel(value = "aten::reflection_pad3d", backend = Cpu.class)
  static Tensor reflectionPad3d(Tensor self, long[] padding) {
    return continued(self, padding, 3, Border.REFLECT);
  }

  @Kernel(value = "aten::replication_pad1d", backend = Cpu.class)
  static Tensor replicationPad1d(Tensor self, long[] padding) {
    return continued(self, padding, 1, Border.REPLICATE);
  }

  @Kernel(value = "aten::replication_pad2d", backend = Cpu.class)
  static Tensor replicationPad2d(Tensor self, long[] padding) {
    return continued(self, padding, 2, Border.REPLICATE);
  }

  @Kernel(value = "aten::replication_pad3d", backend = Cpu.class)
  static Tensor replicationPad3d(Tensor self, long[] padding) {
    return continued(self, padding, 3, Border.REPLICATE);
  }

  @Kernel(value = "aten::pad", backend = Cpu.class)
  static Tensor pad(Tensor self, long[] pad, String mode, @Nullable Double value) {
    for (Border border : Border.values()) {
      if (value == null && border.name().toLowerCase(Locale.ROOT).equals(mode)) {
        return continued(self, pad, pad.length / 2, border);
      }
    }
    return Padding.pad(self, pad, mode, value);
  }

  private static boolean onlyGrows(Tensor self, long[] pad) {
    return self.numel() >= FEWEST
        && pad.length % 2 == 0
        && pad.length <= 2 * self.dim()
        && LongStream.of(pad).allMatch(each -> each >= 0 && each <= Integer.MAX_VALUE);
  }

  private static Tensor continued(Tensor self, long[] pad, int dims, Border border) {
    border.checkFits(self, pad, dims);
    if (!onlyGrows(self, pad)) {
      return Padding.continued(self, pad, dims, border);
    }
    Tensor result = withInside(self, pad);
    for (int i = 0; i < dims; i++) {
      int dim = -1 - i;
      long size = self.size(dim);
      long before = pad[2 * i];
      for (long target = before == 0 ? size : 0;
          target < result.size(dim);
          target += target == before - 1 ? size + 1 : 1) {
        copyApart(
            result.select(dim, before + border.source(target, size, before, pad[2 * i + 1])),
            result.select(dim, target));
      }
    }
    return result;
  }

  /** The two slices interleave, so a plain copy would first make a copy of the source. */
  private static void copyApart(Tensor source, Tensor target) {
    Runs.over(target, source)
        .forEachInOrder(
            run ->
                Elements.copy(
                    run.storage(1),
                    run.offset(1),
                    run.stride(1),
                    run.storage(0),
                    run.offset(0),
                    run.stride(0),
                    run.length()));
  }

  private static Tensor withInside(Tensor self, long[] pad) {
    long[] shape = self.shape();
    for (int i = 0; i < pad.length; i++) {
      shape[self.dim() - 1 - i / 2] += pad[i];
    }
    Tensor result = Outputs.allocate(self.dtype(), shape);
    Tensor inside = result;
    for (int i = 0; i < pad.length; i += 2) {
      inside = inside.narrow(-1 - i / 2, pad[i], self.size(-1 - i / 2));
    }
    Elements.copy(self, inside);
    return result;
  }
}
