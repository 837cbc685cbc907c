package dev.opsmith.aten.fourier;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Fourier transforms. The signal is first cut or padded with zeros to the size {@code n} or the
 * sizes {@code s}. {@code norm} says which direction divides by the number of points: "backward",
 * which is the default, "forward", or "ortho" for both by its root.
 */
@ParamDoc(
    name = "n",
    text =
        "the length of the signal, to which {@code self} is first cut or padded with"
            + " zeros along {@code dim}; null or -1 means its present length")
@ParamDoc(
    name = "s",
    text =
        "the length of the signal in each transformed dimension, to which {@code self} is"
            + " first cut or padded with zeros; -1 keeps the present length of a dimension, and"
            + " null keeps all")
@ParamDoc(name = "dim", text = "the dimension to transform; -1 is the last")
@ParamDoc(
    name = "norm",
    text =
        "which direction of the transform is divided by the number of points:"
            + " {@code \"backward\"} or null for the inverse, {@code \"forward\"} for the forward"
            + " transform, or {@code \"ortho\"} to divide both by the square root of that number")
public final class Transforms {
  private Transforms() {}

  /**
   * Computes the discrete Fourier transform along one dimension.
   *
   * @param self the real or complex signal
   * @return a tensor with the shape of {@code self}, except that {@code dim} has length {@code n};
   *     it is complex128 for double-precision input, and otherwise complex64
   */
  @Op("fft_fft")
  @Composite
  public static Tensor fft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftFftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /**
   * Computes the discrete Fourier transform over two dimensions.
   *
   * @param self the real or complex signal
   * @param dim the dimensions to transform, normally two; -1 is the last
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}; it is complex128 for double-precision input, and otherwise complex64
   */
  @Op("fft_fft2")
  @Composite
  public static Tensor fft2(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("[-2,-1]") long[] dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftFftn(self, s, dim, norm);
  }

  /**
   * Computes the discrete Fourier transform over any number of dimensions.
   *
   * @param self the real or complex signal
   * @param dim the dimensions to transform, where -1 is the last; null means the last {@code
   *     s.length} dimensions, or all if {@code s} is null too
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}; it is complex128 for double-precision input, and otherwise complex64
   */
  @Op("fft_fftn")
  @Composite
  public static Tensor fftn(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("None") @Nullable String norm) {
    return complex(self, s, dim, norm, true);
  }

  /**
   * Computes the inverse discrete Fourier transform along one dimension.
   *
   * @param self the real or complex spectrum
   * @return a tensor with the shape of {@code self}, except that {@code dim} has length {@code n};
   *     it is complex128 for double-precision input, and otherwise complex64
   */
  @Op("fft_ifft")
  @Composite
  public static Tensor ifft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIfftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /**
   * Computes the inverse discrete Fourier transform over two dimensions.
   *
   * @param self the real or complex spectrum
   * @param dim the dimensions to transform, normally two; -1 is the last
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}; it is complex128 for double-precision input, and otherwise complex64
   */
  @Op("fft_ifft2")
  @Composite
  public static Tensor ifft2(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("[-2,-1]") long[] dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIfftn(self, s, dim, norm);
  }

  /**
   * Computes the inverse discrete Fourier transform over any number of dimensions.
   *
   * @param self the real or complex spectrum
   * @param dim the dimensions to transform, where -1 is the last; null means the last {@code
   *     s.length} dimensions, or all if {@code s} is null too
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}; it is complex128 for double-precision input, and otherwise complex64
   */
  @Op("fft_ifftn")
  @Composite
  public static Tensor ifftn(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("None") @Nullable String norm) {
    return complex(self, s, dim, norm, false);
  }

  /**
   * Computes the one-sided discrete Fourier transform of a real signal along one dimension. It
   * leaves out the negative frequencies of {@code dim}, which follow from the others by symmetry.
   *
   * @param self the signal, which must not be complex
   * @return a tensor with the shape of {@code self}, except that {@code dim} has size {@code n / 2
   *     + 1}; it is complex128 for float64 input, and otherwise complex64
   */
  @Op("fft_rfft")
  @Composite
  public static Tensor rfft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftRfftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /**
   * Computes the one-sided discrete Fourier transform of a real signal over two dimensions. It
   * leaves out the negative frequencies of the last dimension in {@code dim}, which follow from the
   * others by symmetry.
   *
   * @param self the signal, which must not be complex
   * @param dim the dimensions to transform, normally two; -1 is the last
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}, and the last of them shrinks from its length {@code n} to {@code n /
   *     2 + 1}; it is complex128 for float64 input, and otherwise complex64
   */
  @Op("fft_rfft2")
  @Composite
  public static Tensor rfft2(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("[-2,-1]") long[] dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftRfftn(self, s, dim, norm);
  }

  /**
   * Computes the one-sided discrete Fourier transform of a real signal over any number of
   * dimensions. It leaves out the negative frequencies of the last dimension in {@code dim}, which
   * follow from the others by symmetry.
   *
   * @param self the signal, which must not be complex
   * @param dim the dimensions to transform, where -1 is the last; null means the last {@code
   *     s.length} dimensions, or all if {@code s} is null too
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}, and the last of them shrinks from its length {@code n} to {@code n /
   *     2 + 1}; it is complex128 for float64 input, and otherwise complex64
   */
  @Op("fft_rfftn")
  @Composite
  public static Tensor rfftn(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("None") @Nullable String norm) {
    return fromReal(self, s, dim, norm, true);
  }

  /**
   * Computes the real signal that has a given one-sided spectrum, along one dimension. It is the
   * inverse of {@code fft_rfft}.
   *
   * @param self the spectrum, without the negative frequencies of {@code dim}
   * @param n the length of the result along {@code dim}, for which {@code self} is first cut or
   *     padded with zeros to {@code n / 2 + 1} elements; null or -1 means {@code 2 * (m - 1)} for
   *     {@code m} input elements, so an odd length must be given
   * @return a tensor with the shape of {@code self}, except that {@code dim} has length {@code n};
   *     it is float64 for double-precision input, and otherwise float32
   */
  @Op("fft_irfft")
  @Composite
  public static Tensor irfft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIrfftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /**
   * Computes the real signal that has a given one-sided spectrum, over two dimensions. It is the
   * inverse of {@code fft_rfft2}.
   *
   * @param self the spectrum, without the negative frequencies of the last dimension in {@code dim}
   * @param s the length of the result in each transformed dimension. The input is first cut or
   *     padded with zeros to these lengths, but to {@code n / 2 + 1} for the last length {@code n}.
   *     Null, or -1 for one dimension, means the size {@code m} of the input, but {@code 2 * (m -
   *     1)} for the last, so an odd last length must be given.
   * @param dim the dimensions to transform, normally two; -1 is the last
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}; it is float64 for double-precision input, and otherwise float32
   */
  @Op("fft_irfft2")
  @Composite
  public static Tensor irfft2(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("[-2,-1]") long[] dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIrfftn(self, s, dim, norm);
  }

  /**
   * Computes the real signal that has a given one-sided spectrum, over any number of dimensions. It
   * is the inverse of {@code fft_rfftn}.
   *
   * @param self the spectrum, without the negative frequencies of the last dimension in {@code dim}
   * @param s the length of the result in each transformed dimension. The input is first cut or
   *     padded with zeros to these lengths, but to {@code n / 2 + 1} for the last length {@code n}.
   *     Null, or -1 for one dimension, means the size {@code m} of the input, but {@code 2 * (m -
   *     1)} for the last, so an odd last length must be given.
   * @param dim the dimensions to transform, where -1 is the last; null means the last {@code
   *     s.length} dimensions, or all if {@code s} is null too
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}; it is float64 for double-precision input, and otherwise float32
   */
  @Op("fft_irfftn")
  @Composite
  public static Tensor irfftn(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("None") @Nullable String norm) {
    return toReal(self, s, dim, norm, false);
  }

  /**
   * Computes the real spectrum of a Hermitian signal from one half of that signal, along one
   * dimension. A signal is Hermitian if each element is the complex conjugate of the one at the
   * opposite index, so one half determines the other.
   *
   * @param self the first half of the signal along {@code dim}
   * @param n the length of the result along {@code dim}, for which {@code self} is first cut or
   *     padded with zeros to {@code n / 2 + 1} elements; null or -1 means {@code 2 * (m - 1)} for
   *     {@code m} input elements, so an odd length must be given
   * @return a tensor with the shape of {@code self}, except that {@code dim} has length {@code n};
   *     it is float64 for double-precision input, and otherwise float32
   */
  @Op("fft_hfft")
  @Composite
  public static Tensor hfft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftHfftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /**
   * Computes the real spectrum of a Hermitian signal from one half of that signal, over two
   * dimensions. A signal is Hermitian if each element is the complex conjugate of the one at the
   * opposite index, so one half determines the other.
   *
   * @param self the first half of the signal along the last dimension in {@code dim}
   * @param s the length of the result in each transformed dimension. The input is first cut or
   *     padded with zeros to these lengths, but to {@code n / 2 + 1} for the last length {@code n}.
   *     Null, or -1 for one dimension, means the size {@code m} of the input, but {@code 2 * (m -
   *     1)} for the last, so an odd last length must be given.
   * @param dim the dimensions to transform, normally two; -1 is the last
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}; it is float64 for double-precision input, and otherwise float32
   */
  @Op("fft_hfft2")
  @Composite
  public static Tensor hfft2(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("[-2,-1]") long[] dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftHfftn(self, s, dim, norm);
  }

  /**
   * Computes the real spectrum of a Hermitian signal from one half of that signal, over any number
   * of dimensions. A signal is Hermitian if each element is the complex conjugate of the one at the
   * opposite index, so one half determines the other.
   *
   * @param self the first half of the signal along the last dimension in {@code dim}
   * @param s the length of the result in each transformed dimension. The input is first cut or
   *     padded with zeros to these lengths, but to {@code n / 2 + 1} for the last length {@code n}.
   *     Null, or -1 for one dimension, means the size {@code m} of the input, but {@code 2 * (m -
   *     1)} for the last, so an odd last length must be given.
   * @param dim the dimensions to transform, where -1 is the last; null means the last {@code
   *     s.length} dimensions, or all if {@code s} is null too
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}; it is float64 for double-precision input, and otherwise float32
   */
  @Op("fft_hfftn")
  @Composite
  public static Tensor hfftn(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("None") @Nullable String norm) {
    return toReal(self, s, dim, norm, true);
  }

  /**
   * Computes one half of the Hermitian signal that has a given real spectrum, along one dimension.
   * It is the inverse of {@code fft_hfft}.
   *
   * @param self the spectrum, which must not be complex
   * @return a tensor with the shape of {@code self}, except that {@code dim} has size {@code n / 2
   *     + 1}; it is complex128 for float64 input, and otherwise complex64
   */
  @Op("fft_ihfft")
  @Composite
  public static Tensor ihfft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIhfftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /**
   * Computes one half of the Hermitian signal that has a given real spectrum, over two dimensions.
   * It is the inverse of {@code fft_hfft2}.
   *
   * @param self the spectrum, which must not be complex
   * @param dim the dimensions to transform, normally two; -1 is the last
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}, and the last of them shrinks from its length {@code n} to {@code n /
   *     2 + 1}; it is complex128 for float64 input, and otherwise complex64
   */
  @Op("fft_ihfft2")
  @Composite
  public static Tensor ihfft2(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("[-2,-1]") long[] dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIhfftn(self, s, dim, norm);
  }

  /**
   * Computes one half of the Hermitian signal that has a given real spectrum, over any number of
   * dimensions. It is the inverse of {@code fft_hfftn}.
   *
   * @param self the spectrum, which must not be complex
   * @param dim the dimensions to transform, where -1 is the last; null means the last {@code
   *     s.length} dimensions, or all if {@code s} is null too
   * @return a tensor with the shape of {@code self}, except that the transformed dimensions have
   *     the lengths {@code s}, and the last of them shrinks from its length {@code n} to {@code n /
   *     2 + 1}; it is complex128 for float64 input, and otherwise complex64
   */
  @Op("fft_ihfftn")
  @Composite
  public static Tensor ihfftn(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("None") @Nullable String norm) {
    return fromReal(self, s, dim, norm, false);
  }

  /** The dimensions of a transform, and the size of the signal in each. */
  @SuppressWarnings("ArrayRecordComponent") // Axes are never compared.
  private record Axes(long[] dims, long[] sizes) {
    static Axes of(Tensor self, long @Nullable [] s, long @Nullable [] dim, boolean isHalved) {
      int count = dim != null ? dim.length : s != null ? s.length : self.dim();
      check(
          count > 0 && count <= self.dim() && (s == null || s.length == count),
          "%s has no signal of sizes %s in the dimensions %s",
          self,
          s,
          dim);
      long[] dims = dim != null ? dim : LongStream.range(-count, 0).toArray();
      Arguments.dims(self, dims);
      long[] sizes = new long[count];
      for (int i = 0; i < count; i++) {
        long own = Sizes.along(self, dims[i]);
        sizes[i] =
            s != null && s[i] != -1 ? s[i] : isHalved && i == count - 1 ? 2 * (own - 1) : own;
        check(sizes[i] > 0, "a signal cannot have %s points", sizes[i]);
      }
      return new Axes(dims, sizes);
    }

    Tensor fit(Tensor signal, boolean isHalved) {
      Tensor fitted = signal;
      for (int i = 0; i < dims.length; i++) {
        long[] pad = new long[2 * (signal.dim() - Arguments.dim(signal, dims[i]))];
        pad[pad.length - 1] =
            (isHalved && i == dims.length - 1 ? sizes[i] / 2 + 1 : sizes[i])
                - Sizes.along(signal, dims[i]);
        fitted = pad[pad.length - 1] == 0 ? fitted : fitted.constantPadNd(pad);
      }
      return fitted;
    }
  }

  private static Tensor complex(
      Tensor self,
      long @Nullable [] s,
      long @Nullable [] dim,
      @Nullable String norm,
      boolean isForward) {
    Axes axes = Axes.of(self, s, dim, false);
    return Ops.Internal.fftC2c(
        toComplex(axes.fit(self, false)), axes.dims(), normalization(norm, isForward), isForward);
  }

  private static Tensor fromReal(
      Tensor self,
      long @Nullable [] s,
      long @Nullable [] dim,
      @Nullable String norm,
      boolean isForward) {
    Axes axes = Axes.of(self, s, dim, false);
    Tensor spectrum =
        Ops.Internal.fftR2c(
            Precision.floating(axes.fit(self, false)),
            axes.dims(),
            normalization(norm, isForward),
            true);
    return isForward ? spectrum : spectrum.conj();
  }

  private static Tensor toReal(
      Tensor self,
      long @Nullable [] s,
      long @Nullable [] dim,
      @Nullable String norm,
      boolean isForward) {
    Axes axes = Axes.of(self, s, dim, true);
    Tensor half = toComplex(axes.fit(self, true));
    return Ops.Internal.fftC2r(
        isForward ? half.conj() : half,
        axes.dims(),
        normalization(norm, isForward),
        axes.sizes()[axes.sizes().length - 1]);
  }

  private static Tensor toComplex(Tensor tensor) {
    return tensor.to(tensor.dtype().promote(DType.COMPLEX64));
  }

  private static long normalization(@Nullable String norm, boolean isForward) {
    String mode = norm == null ? "backward" : norm;
    check(
        mode.matches("backward|forward|ortho"),
        "norm is \"%s\", and must be \"backward\", \"forward\" or \"ortho\"",
        mode);
    return mode.equals("ortho") ? 1 : mode.equals("forward") == isForward ? 2 : 0;
  }
}
