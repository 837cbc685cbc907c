package dev.opsmith.aten.fourier;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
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
public final class Transforms {
  private Transforms() {}

  /** Transforms along one dimension. */
  @Op("fft_fft")
  @Composite
  public static Tensor fft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftFftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /** Transforms along two dimensions. */
  @Op("fft_fft2")
  @Composite
  public static Tensor fft2(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("[-2,-1]") long[] dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftFftn(self, s, dim, norm);
  }

  /** Transforms along these dimensions, by default all. */
  @Op("fft_fftn")
  @Composite
  public static Tensor fftn(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("None") @Nullable String norm) {
    return complex(self, s, dim, norm, true);
  }

  /** Transforms back along one dimension. */
  @Op("fft_ifft")
  @Composite
  public static Tensor ifft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIfftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /** Transforms back along two dimensions. */
  @Op("fft_ifft2")
  @Composite
  public static Tensor ifft2(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("[-2,-1]") long[] dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIfftn(self, s, dim, norm);
  }

  /** Transforms back along these dimensions, by default all. */
  @Op("fft_ifftn")
  @Composite
  public static Tensor ifftn(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] s,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("None") @Nullable String norm) {
    return complex(self, s, dim, norm, false);
  }

  /** Transforms a real tensor along one dimension, and leaves out the negative frequencies. */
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
   * Transforms a real tensor along two dimensions, and leaves out the negative frequencies of the
   * last.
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
   * Transforms a real tensor along these dimensions, by default all, and leaves out the negative
   * frequencies of the last.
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

  /** Transforms one side of a spectrum back to a real tensor, along one dimension. */
  @Op("fft_irfft")
  @Composite
  public static Tensor irfft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIrfftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /** Transforms one side of a spectrum back to a real tensor, along two dimensions. */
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
   * Transforms one side of a spectrum back to a real tensor, along these dimensions, by default
   * all.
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

  /** Transforms one side of a Hermitian signal to its real spectrum, along one dimension. */
  @Op("fft_hfft")
  @Composite
  public static Tensor hfft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftHfftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /** Transforms one side of a Hermitian signal to its real spectrum, along two dimensions. */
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
   * Transforms one side of a Hermitian signal to its real spectrum, along these dimensions, by
   * default all.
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

  /** Transforms a real spectrum back to one side of its Hermitian signal, along one dimension. */
  @Op("fft_ihfft")
  @Composite
  public static Tensor ihfft(
      Tensor self,
      @Default("None") @Nullable Long n,
      @Default("-1") long dim,
      @Default("None") @Nullable String norm) {
    return Ops.fftIhfftn(self, n == null ? null : new long[] {n}, new long[] {dim}, norm);
  }

  /** Transforms a real spectrum back to one side of its Hermitian signal, along two dimensions. */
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
   * Transforms a real spectrum back to one side of its Hermitian signal, along these dimensions, by
   * default all.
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
