package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.refusal.Refusals;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Helps you write reductions, which compute one value from each {@link Line} of a tensor. */
public final class Reduce {
  private Reduce() {}

  /**
   * Reduces a real floating-point tensor of any width along one dimension. The result has the same
   * dtype, and does not have that dimension.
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
   * Reduces a tensor along any dimensions, and returns a result of the given dtype.
   *
   * @param dims for each dimension, whether to reduce it, as returned by {@link Arguments#dims}
   * @param keepDims whether the reduced dimensions stay in the result, with size 1
   * @param reducer reads the input from its first parameter, and sets element 0 of its second
   */
  public static Tensor along(
      Tensor self, boolean[] dims, boolean keepDims, DType dtype, BiConsumer<Line, Line> reducer) {
    return into(allocate(self, dims, keepDims, dtype), self, dims, reducer);
  }

  /**
   * Allocates the result of a reduction on the device of {@code self}, without computing it. Fill
   * it with {@link #into}.
   */
  public static Tensor allocate(Tensor self, boolean[] dims, boolean keepDims, DType dtype) {
    return Outputs.allocateOn(self.device(), dtype, shape(self, dims, keepDims));
  }

  /**
   * Computes a reduction into a tensor from {@link #allocate}, and returns that tensor. The other
   * parameters are the same as for {@link #along}.
   */
  public static Tensor into(
      Tensor result, Tensor self, boolean[] dims, BiConsumer<Line, Line> reducer) {
    Arguments.check(result.isContiguous(), "the result %s is not row-major", result);
    Tensor kept = Tensor.over(result.storage(), shape(self, dims, true));
    Lines.forEach(dims, lines -> reducer.accept(lines[0], lines[1]), self, kept);
    return result;
  }

  /**
   * Reduces a tensor as {@link #floating(Tensor, long, ToDoubleFunction)} does, and starts any
   * error message with {@code operator}.
   */
  public static Tensor floating(
      String operator, Tensor self, long dim, ToDoubleFunction<Line> reducer) {
    Refusals.checking(operator, () -> Arguments.anyFloating(self));
    return along(
        operator, self, Arguments.dims(operator, self, dim), false, self.dtype(), toLine(reducer));
  }

  /**
   * Reduces a tensor as {@link #along(Tensor, boolean[], boolean, DType, BiConsumer)} does, and
   * starts any error message with {@code operator}.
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
