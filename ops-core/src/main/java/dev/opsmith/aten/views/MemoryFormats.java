package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The strides of each memory format. */
public final class MemoryFormats {
  private MemoryFormats() {}

  /** The strides of a new tensor; null is row-major. */
  public static long[] strides(long[] shape, @Nullable MemoryFormat format) {
    Arguments.count(shape);
    check(format != MemoryFormat.PRESERVE, "there is no format to preserve; choose another");
    boolean isChannelsLast = format != null && format != MemoryFormat.CONTIGUOUS;
    int dims = format == MemoryFormat.CHANNELS_LAST ? 4 : 5;
    check(
        !isChannelsLast || shape.length == dims,
        "%s needs %s dimensions, but the shape is %s",
        format,
        dims,
        shape);
    long[] strides = new long[shape.length];
    long stride = isChannelsLast ? Math.max(1, shape[1]) : 1;
    for (int dim = shape.length - 1; dim >= 0; dim--) {
      if (isChannelsLast && dim == 1) {
        strides[dim] = 1;
      } else {
        strides[dim] = stride;
        stride *= Math.max(1, shape[dim]);
      }
    }
    return strides;
  }

  /** Whether a tensor is stored in a format already. Any tensor preserves its own. */
  public static boolean has(Tensor tensor, @Nullable MemoryFormat format) {
    if (format == null || format == MemoryFormat.PRESERVE) {
      return true;
    }
    long[] wanted = strides(tensor.shape(), format);
    return tensor.numel() == 0
        || IntStream.range(0, wanted.length)
            .allMatch(dim -> tensor.size(dim) == 1 || tensor.stride(dim) == wanted[dim]);
  }
}
