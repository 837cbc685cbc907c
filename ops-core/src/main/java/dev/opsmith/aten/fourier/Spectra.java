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
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.sizes.Sizes;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The frequencies of a transform, and the transforms of the frames of a long signal. */
@ParamDoc(name = "n", text = "the number of points of the signal")
@ParamDoc(
    name = "d",
    text =
        "the distance between neighbouring points, which is the reciprocal of the"
            + " sampling rate")
@ParamDoc(name = "dtype", text = "the floating-point dtype of the result; null means float32")
@ParamDoc(
    name = "dim",
    text =
        "the dimensions to shift, where -1 is the last; null means all, and an empty list"
            + " means none")
@ParamDoc(
    name = "nFft",
    text = "the number of points in each frame, which is the size of each transform")
@ParamDoc(
    name = "hopLength",
    text =
        "the distance between the starts of neighbouring frames; null means {@code nFft /" + " 4}")
@ParamDoc(
    name = "winLength",
    text = "the length of the window, at most {@code nFft}; null means {@code nFft}")
@ParamDoc(
    name = "window",
    text =
        "the factors by which each frame is multiplied, of shape {@code [winLength]};"
            + " null means all ones. A window that is shorter than the frame is padded with"
            + " zeros on both sides.")
@ParamDoc(
    name = "normalized",
    text = "whether to divide the result by the square root of {@code nFft}")
@ParamDoc(
    name = "onesided",
    text =
        "whether to leave out the negative frequencies, which is possible only if the"
            + " signal and the window are real; null means to do so if they are")
@ParamDoc(
    name = "returnComplex",
    text =
        "whether the result is complex, and not real with a last dimension of size 2 for"
            + " the two parts; null means true, and is allowed only if the signal or the window"
            + " is complex")
@ParamDoc(
    name = "alignToWindow",
    text =
        "whether to pad the signal with {@code nFft - winLength} zeros, split between its"
            + " ends, so that the first window and not the first frame begins at its start; null"
            + " means false")
public final class Spectra {
  private Spectra() {}

  /**
   * Returns the frequency that belongs to each element of a discrete Fourier transform of {@code n}
   * points. Zero and the positive frequencies come first, and then the negative ones. For example,
   * 4 points give {@code [0, 1, -2, -1]} divided by {@code n * d}.
   *
   * @return a vector of shape {@code [n]}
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

  /**
   * Returns the frequency that belongs to each element of the one-sided transform that {@code
   * fft_rfft} computes from {@code n} points. These are the integers from 0 to {@code n / 2},
   * divided by {@code n * d}.
   *
   * @return a vector of shape {@code [n / 2 + 1]}
   */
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

  /**
   * Rotates a spectrum so that the zero frequency is in the middle, with the negative frequencies
   * before it. Each dimension is rolled forward by half its size, rounded down.
   *
   * @param self the spectrum, with the zero frequency first
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("fft_fftshift")
  @Composite
  public static Tensor fftshift(Tensor self, @Length(1) @Default("None") long @Nullable [] dim) {
    return shifted(self, dim, 1);
  }

  /**
   * Rotates a centred spectrum so that the zero frequency comes first again, which undoes {@code
   * fft_fftshift}.
   *
   * @param self the spectrum, with the zero frequency in the middle
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("fft_ifftshift")
  @Composite
  public static Tensor ifftshift(Tensor self, @Length(1) @Default("None") long @Nullable [] dim) {
    return shifted(self, dim, -1);
  }

  /**
   * Computes the short-time Fourier transform of a signal, without centring the frames. It cuts the
   * signal into frames, multiplies each by a window, and computes the discrete Fourier transform of
   * each.
   *
   * @param self the floating-point or complex signal, of shape {@code [length]} or {@code [batch,
   *     length]}
   * @return the spectra, of shape {@code [frequencies, frames]} after any batch dimension, and with
   *     a last dimension of size 2 if {@code returnComplex} is false. There are {@code nFft / 2 +
   *     1} frequencies if the result is one-sided, and otherwise {@code nFft}. There are {@code 1 +
   *     (length - nFft) / hopLength} frames, where the length includes any padding.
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
   * Computes the short-time Fourier transform of a signal, optionally after padding it so that the
   * frames are centred. It cuts the signal into frames, multiplies each by a window, and computes
   * the discrete Fourier transform of each.
   *
   * @param self the floating-point or complex signal, of shape {@code [length]} or {@code [batch,
   *     length]}
   * @param center whether to pad the signal with {@code nFft / 2} points at each end, so that frame
   *     {@code t} is centred on point {@code t * hopLength}
   * @param padMode how to pad if {@code center} is true: {@code "reflect"}, {@code "replicate"},
   *     {@code "circular"}, or {@code "constant"} for zeros
   * @return the spectra, of shape {@code [frequencies, frames]} after any batch dimension, and with
   *     a last dimension of size 2 if {@code returnComplex} is false. There are {@code nFft / 2 +
   *     1} frequencies if the result is one-sided, and otherwise {@code nFft}. There are {@code 1 +
   *     (length - nFft) / hopLength} frames, where the length includes any padding.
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
