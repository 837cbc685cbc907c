package dev.opsmith.aten.fourier;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.sizes.Sizes;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The frequencies of a transform, and the transforms of the frames of a long signal. */
public final class Spectra {
  private Spectra() {}

  /**
   * Returns the frequency of each element of a transform of {@code n} points that are {@code d}
   * apart.
   */
  @Op("fft_fftfreq")
  @Composite
  public static Tensor fftfreq(
      long n,
      @Default("1.0") double d,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    Tensor steps = Ops.arange(n, DType.FLOAT64, layout, device, pinMemory);
    return frequencies(steps.sub(steps.ge((n + 1) / 2).mul(n)), n, d, dtype);
  }

  /** Does {@code fft_fftfreq} without the negative frequencies. */
  @Op("fft_rfftfreq")
  @Composite
  public static Tensor rfftfreq(
      long n,
      @Default("1.0") double d,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return frequencies(
        Ops.arange(n / 2 + 1, DType.FLOAT64, layout, device, pinMemory), n, d, dtype);
  }

  /** Moves the frequency zero to the middle of these dimensions, by default of all. */
  @Op("fft_fftshift")
  @Composite
  public static Tensor fftshift(Tensor self, @Length(1) @Default("None") long @Nullable [] dim) {
    return shifted(self, dim, 1);
  }

  /** Undoes {@code fft_fftshift}. */
  @Op("fft_ifftshift")
  @Composite
  public static Tensor ifftshift(Tensor self, @Length(1) @Default("None") long @Nullable [] dim) {
    return shifted(self, dim, -1);
  }

  /**
   * Returns the transform of each frame of a signal, or of a batch of them, with the frames along
   * the last dimension.
   *
   * @param hopLength how far apart the frames start; by default, a quarter of {@code nFft}
   * @param window what each frame is multiplied by; it is centred if it is shorter
   * @param onesided whether to leave out the negative frequencies; by default, if the signal and
   *     the window are real
   * @param returnComplex whether the result is complex, and not pairs of real numbers
   */
  @Op("stft")
  @Composite
  public static Tensor stft(
      Tensor self,
      long nFft,
      @Default("None") @Nullable Long hopLength,
      @Default("None") @Nullable Long winLength,
      @Default("None") @Nullable Tensor window,
      @Default("False") boolean normalized,
      @Default("None") @Nullable Boolean onesided,
      @Default("None") @Nullable Boolean returnComplex,
      @Default("None") @Nullable Boolean alignToWindow) {
    long hop = hopLength == null ? nFft / 4 : hopLength;
    long width = winLength == null ? nFft : winLength;
    check(
        (self.dim() == 1 || self.dim() == 2) && self.dtype().realType().isFloatingPoint(),
        "%s is no floating-point signal or batch of signals",
        self);
    check(
        nFft > 0 && hop > 0 && width > 0 && width <= nFft,
        "there are no frames of %s points, %s apart, with a window of %s",
        nFft,
        hop,
        width);
    check(
        window == null || Arrays.equals(window.shape(), new long[] {width}),
        "window is %s, but win_length is %s",
        window,
        width);
    boolean isComplex = self.dtype().isComplex() || (window != null && window.dtype().isComplex());
    check(returnComplex != null || isComplex, "return_complex must be given for a real signal");
    boolean isHalved = onesided == null ? !isComplex : onesided;
    check(
        !isHalved || !isComplex,
        "the spectrum of a complex signal has no symmetry, so onesided must be false");
    long before = (nFft - width) / 2;
    Tensor signal =
        Boolean.TRUE.equals(alignToWindow)
            ? self.constantPadNd(new long[] {before, nFft - width - before})
            : self;
    Tensor frames =
        signal
            .unfold(-1, nFft, hop)
            .mul(
                (window == null ? self.newOnes(width) : window)
                    .constantPadNd(new long[] {before, nFft - width - before}));
    String norm = normalized ? "ortho" : null;
    Tensor spectra =
        (isHalved ? Ops.fftRfft(frames, null, -1, norm) : Ops.fftFft(frames, null, -1, norm)).mT();
    return Boolean.FALSE.equals(returnComplex) ? spectra.viewAsReal() : spectra;
  }

  /**
   * Does {@code stft}, by default after padding the signal so that each frame is centred on its
   * start.
   */
  @Op("stft")
  @Overload("center")
  @Composite
  public static Tensor centredStft(
      Tensor self,
      long nFft,
      @Default("None") @Nullable Long hopLength,
      @Default("None") @Nullable Long winLength,
      @Default("None") @Nullable Tensor window,
      @Default("True") boolean center,
      @Default("\"reflect\"") String padMode,
      @Default("False") boolean normalized,
      @Default("None") @Nullable Boolean onesided,
      @Default("None") @Nullable Boolean returnComplex,
      @Default("None") @Nullable Boolean alignToWindow) {
    check(self.dim() == 1 || self.dim() == 2, "%s is no signal or batch of signals", self);
    Tensor signal =
        center ? self.unsqueeze(0).pad(new long[] {nFft / 2, nFft / 2}, padMode).squeeze(0) : self;
    return signal.stft(
        nFft, hopLength, winLength, window, normalized, onesided, returnComplex, alignToWindow);
  }

  private static Tensor frequencies(Tensor steps, long n, double spacing, @Nullable DType dtype) {
    check(
        n >= 0 && (dtype == null || dtype.isFloatingPoint()),
        "there are no frequencies of %s points in %s",
        n,
        dtype);
    return steps.div((double) n * spacing).to(dtype == null ? DType.FLOAT32 : dtype);
  }

  private static Tensor shifted(Tensor self, long @Nullable [] dim, int sign) {
    long[] dims = dim == null ? LongStream.range(0, self.dim()).toArray() : dim;
    return dims.length == 0
        ? self.clone()
        : self.roll(
            LongStream.of(dims).map(each -> sign * (Sizes.along(self, each) / 2)).toArray(), dims);
  }
}
