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
    return fill(Outputs.allocate(dtype, shape(self, dims)), self, dims, keepDims, reducer);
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
    return fill(
        Outputs.allocate(operator, dtype, shape(self, dims)), self, dims, keepDims, reducer);
  }

  private static BiConsumer<Line, Line> toLine(ToDoubleFunction<Line> reducer) {
    return (line, out) -> out.setDouble(0, reducer.applyAsDouble(line));
  }

  private static long[] shape(Tensor self, boolean[] dims) {
    return IntStream.range(0, dims.length)
        .mapToLong(dim -> dims[dim] ? 1 : self.size(dim))
        .toArray();
  }

  private static Tensor fill(
      Tensor result,
      Tensor self,
      boolean[] dims,
      boolean keepDims,
      BiConsumer<Line, Line> reducer) {
    Lines.forEach(dims, lines -> reducer.accept(lines[0], lines[1]), self, result);
    int[] kept = IntStream.range(0, dims.length).filter(dim -> keepDims || !dims[dim]).toArray();
    return Tensor.over(
        result.storage(),
        0,
        IntStream.of(kept).mapToLong(result::size).toArray(),
        IntStream.of(kept).mapToLong(result::stride).toArray());
  }
}
