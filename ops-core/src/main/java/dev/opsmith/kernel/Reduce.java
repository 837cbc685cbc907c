package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.refusal.Refusals;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Reductions: one value for each {@link Line}. */
public final class Reduce {
  private Reduce() {}

  /**
   * Reduces a real floating-point tensor, of any width, along one dimension, which goes away. The
   * result has its dtype.
   *
   * <pre>{@code
   * Reduce.floating(self, dim, line -> line.max() - line.min())
   * }</pre>
   */
  public static Tensor floating(Tensor self, long dim, ToDoubleFunction<Line> reducer) {
    Arguments.anyFloating(self);
    return along(self, Arguments.dims(self, dim), false, self.dtype(), toLine(reducer));
  }

  /**
   * Reduces a tensor along any dimensions, to any dtype.
   *
   * @param keepDims whether those dimensions stay, with size 1
   * @param reducer reads the first line, and sets element 0 of the second
   */
  public static Tensor along(
      Tensor self, boolean[] dims, boolean keepDims, DType dtype, BiConsumer<Line, Line> reducer) {
    return into(allocate(self, dims, keepDims, dtype), self, dims, reducer);
  }

  /** Returns the tensor that {@link #along} would fill, on the device of {@code self}. */
  public static Tensor allocate(Tensor self, boolean[] dims, boolean keepDims, DType dtype) {
    return Outputs.allocateOn(self.device(), dtype, shape(self, dims, keepDims));
  }

  /** Fills what {@link #allocate} returned, as {@link #along} does, and returns it. */
  public static Tensor into(
      Tensor result, Tensor self, boolean[] dims, BiConsumer<Line, Line> reducer) {
    Arguments.check(result.isContiguous(), "the result %s is not row-major", result);
    Tensor kept = Tensor.over(result.storage(), shape(self, dims, true));
    Lines.forEach(dims, lines -> reducer.accept(lines[0], lines[1]), self, kept);
    return result;
  }

  /** Does {@link #floating(Tensor, long, ToDoubleFunction)}, and refuses under a name. */
  public static Tensor floating(
      String operator, Tensor self, long dim, ToDoubleFunction<Line> reducer) {
    Refusals.checking(operator, () -> Arguments.anyFloating(self));
    return along(
        operator, self, Arguments.dims(operator, self, dim), false, self.dtype(), toLine(reducer));
  }

  /**
   * Does {@link #along(Tensor, boolean[], boolean, DType, BiConsumer)}, and refuses under a name.
   */
  public static Tensor along(
      String operator,
      Tensor self,
      boolean[] dims,
      boolean keepDims,
      DType dtype,
      BiConsumer<Line, Line> reducer) {
    return into(
        Outputs.allocate(operator, dtype, shape(self, dims, keepDims)), self, dims, reducer);
  }

  private static BiConsumer<Line, Line> toLine(ToDoubleFunction<Line> reducer) {
    return (line, out) -> out.setDouble(0, reducer.applyAsDouble(line));
  }

  private static long[] shape(Tensor self, boolean[] dims, boolean keepDims) {
    return IntStream.range(0, dims.length)
        .filter(dim -> keepDims || !dims[dim])
        .mapToLong(dim -> dims[dim] ? 1 : self.size(dim))
        .toArray();
  }
}
