package dev.opsmith.aten.fourier;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.List;

/**
 * Core ATen's transforms. The normalization is 0 for none, 1 for the root of the number of points,
 * and 2 for that number.
 */
@ParamDoc(
    name = "normalization",
    text =
        "what the result is divided by: 0 for nothing, 1 for the square root of the"
            + " number of points, or 2 for the number of points")
@ParamDoc(name = "dim", text = "the dimensions to transform, at least one; -1 is the last")
public final class CoreTransforms {
  private CoreTransforms() {}

  /**
   * Computes the discrete Fourier transform of a complex tensor, or its inverse, over the given
   * dimensions.
   *
   * @param self a complex tensor
   * @param dim the dimensions to transform, where -1 is the last; an empty list gives a copy
   * @param forward whether to compute the forward transform, whose exponent is negative, and not
   *     the inverse
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("_fft_c2c")
  @Tags(Tag.SPECIALIZED)
  public static Tensor complexToComplex(
      Tensor self, long[] dim, long normalization, boolean forward) {
    Tensor result = shape(self, dim, normalization, forward);
    Elements.copy(self, result);
    Tensor parts = Elements.parts(result);
    for (int i = 0; result.numel() > 0 && i < dim.length; i++) {
      int at = Arguments.dim(self, dim[i]);
      int length = (int) self.size(at);
      Fft fft = new Fft(length);
      double scale = normalization == 0 ? 1 : 1 / (normalization == 1 ? Math.sqrt(length) : length);
      Lines.forEach(
          Arguments.dims(parts, at, -1), lines -> transform(lines[0], fft, scale, forward), parts);
    }
    return result;
  }

  /** The matrix of a transform is symmetric. */
  @Derivative(of = "aten::_fft_c2c", wrt = "self", complex = true)
  static Tensor gradient(Tensor grad, long[] dim, long normalization, boolean forward) {
    return Ops.Internal.fftC2c(grad, dim, normalization, forward);
  }

  @Kernel(value = "aten::_fft_c2c", backend = Meta.class)
  static Tensor shape(Tensor self, long[] dim, long normalization, boolean forward) {
    check(
        self.dtype().isComplex() && (self.dim() > 0 || dim.length == 0),
        "%s is no complex tensor with the dimensions %s",
        self,
        dim);
    check(
        normalization >= 0 && normalization <= 2,
        "normalization is %s, and must be from 0 to 2",
        normalization);
    Arguments.dims(self, dim);
    return Outputs.allocateOn(self.device(), self.dtype(), self.shape());
  }

  /**
   * Computes the forward discrete Fourier transform of a real tensor over the given dimensions.
   *
   * @param self a float32 or float64 tensor
   * @param onesided whether to leave out the negative frequencies of the last dimension in {@code
   *     dim}, which follow from the others by symmetry
   * @return a complex tensor of the same precision with the shape of {@code self}, except that with
   *     {@code onesided} the last dimension in {@code dim} shrinks from size {@code n} to {@code n
   *     / 2 + 1}
   */
  @Op("_fft_r2c")
  @Composite
  public static Tensor realToComplex(
      Tensor self, long[] dim, long normalization, boolean onesided) {
    Arguments.floating(self);
    long last = last(dim);
    Tensor half =
        Ops.Internal.fftC2c(
            self.to(self.dtype().promote(DType.COMPLEX64)), new long[] {last}, normalization, true);
    return Ops.Internal.fftC2c(
        onesided ? half.slice(last, 0L, Sizes.along(self, last) / 2 + 1) : half,
        others(self, dim),
        normalization,
        true);
  }

  /**
   * Computes the inverse discrete Fourier transform of a one-sided spectrum over the given
   * dimensions, which gives a real tensor.
   *
   * @param self the complex spectrum, with at least {@code lastDimSize / 2 + 1} frequencies in the
   *     last dimension in {@code dim}; any further ones are ignored
   * @param lastDimSize the size of the result in the last dimension in {@code dim}, which must be
   *     positive
   * @return a real tensor of the same precision with the shape of {@code self}, except that the
   *     last dimension in {@code dim} has size {@code lastDimSize}
   */
  @Op("_fft_c2r")
  @Composite
  public static Tensor complexToReal(
      Tensor self, long[] dim, long normalization, long lastDimSize) {
    long last = last(dim);
    check(lastDimSize > 0, "last_dim_size is %s, and must be positive", lastDimSize);
    Tensor half =
        Ops.Internal.fftC2c(self, others(self, dim), normalization, false)
            .narrow(last, 0, lastDimSize / 2 + 1);
    Tensor whole =
        Ops.cat(List.of(half, half.slice(last, 1L, (lastDimSize + 1) / 2).flip(last).conj()), last);
    return Ops.Internal.fftC2c(whole, new long[] {last}, normalization, false)
        .real()
        .clone(MemoryFormat.CONTIGUOUS);
  }

  private static void transform(Line parts, Fft fft, double scale, boolean isForward) {
    double[] values = new double[(int) parts.length()];
    parts.read(0, values);
    double sign = isForward ? 1 : -1;
    for (int i = 1; i < values.length; i += 2) {
      values[i] *= sign;
    }
    values = fft.transform(values);
    for (int i = 0; i < values.length; i += 2) {
      values[i] *= scale;
      values[i + 1] *= scale * sign;
    }
    parts.write(0, values);
  }

  private static long last(long[] dims) {
    check(dims.length > 0, "needs a dimension to transform");
    return dims[dims.length - 1];
  }

  private static long[] others(Tensor self, long[] dims) {
    Arguments.dims(self, dims);
    return Arrays.copyOf(dims, dims.length - 1);
  }
}
