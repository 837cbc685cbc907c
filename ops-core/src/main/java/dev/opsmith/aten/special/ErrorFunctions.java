package dev.opsmith.aten.special;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;
import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.InverseErf;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.jspecify.annotations.Nullable;

/** The relatives of the error function, and the normal distribution. */
public final class ErrorFunctions {
  private static final double ROOT_HALF = 0.7071067811865476;

  private ErrorFunctions() {}

  /**
   * Computes the complementary error function of each element, {@code 1 - erf(self)}, without
   * losing accuracy where the result is small. Integer inputs give a float32 result.
   */
  @Op("erfc")
  @Pointwise
  @Tags(Tag.SPECIALIZED)
  public static double erfc(double self) {
    return DoubleMath.erfc(self);
  }

  @Pointwise
  public static float erfc(float self) {
    return FloatMath.erfc(self);
  }

  /**
   * Computes the inverse error function of each element. Integer inputs give a float32 result.
   *
   * @param self values from -1 to 1; any other gives NaN
   */
  @Op("erfinv")
  @Pointwise
  @Tags(Tag.SPECIALIZED)
  public static double erfinv(double self) {
    return InverseErf.value(self);
  }

  /**
   * Computes the scaled complementary error function of each element, {@code exp(self * self) *
   * erfc(self)}, without overflow in the exponential. Integer inputs give a float32 result.
   */
  @Op("special_erfcx")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double erfcx(double self) {
    return Erfcx.value(self);
  }

  /**
   * Computes the cumulative distribution function of the standard normal distribution for each
   * element. This is the probability that a standard normal value is at most the element.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_ndtr")
  @Composite
  public static Tensor ndtr(Tensor self) {
    return Precision.round(Precision.floating(self).mul(-ROOT_HALF).erfc().mul(0.5), self.dtype());
  }

  /**
   * Computes the logarithm of the standard normal cumulative distribution function for each
   * element. It stays accurate for very negative elements, where {@code special_ndtr} underflows to
   * zero. Integer inputs give a float32 result.
   */
  @Op("special_log_ndtr")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double logNdtr(double self) {
    double scaled = self * ROOT_HALF;
    return self < -1
        ? Math.log(Erfcx.value(-scaled) / 2) - scaled * scaled
        : Math.log1p(-DoubleMath.erfc(scaled) / 2);
  }

  /**
   * Computes the quantile function of the standard normal distribution for each element, which is
   * the inverse of {@code special_ndtr}. Integer inputs give a float32 result.
   *
   * @param self probabilities from 0 to 1; any other value gives NaN
   */
  @Op("special_ndtri")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double ndtri(double self) {
    return -InverseErfc.value(2 * self) / ROOT_HALF;
  }

  /**
   * Computes the error function of each element. It is the same as {@code erf}.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_erf")
  @Composite
  public static Tensor specialErf(Tensor self) {
    return self.erf();
  }

  /**
   * Computes the complementary error function of each element, {@code 1 - erf(self)}, without
   * losing accuracy where the result is small. It is the same as {@code erfc}.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_erfc")
  @Composite
  public static Tensor specialErfc(Tensor self) {
    return self.erfc();
  }

  /**
   * Computes the inverse error function of each element. It is the same as {@code erfinv}.
   *
   * @param self values from -1 to 1; any other gives NaN
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_erfinv")
  @Composite
  public static Tensor specialErfinv(Tensor self) {
    return self.erfinv();
  }

  /**
   * Computes the logistic sigmoid of each element, {@code 1 / (1 + exp(-self))}. It is the same as
   * {@code sigmoid}.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_expit")
  @Composite
  public static Tensor specialExpit(Tensor self) {
    return self.sigmoid();
  }

  /**
   * Computes the logit of each element, {@code log(self / (1 - self))}, which is the inverse of the
   * sigmoid. It is the same as {@code logit}.
   *
   * @param self the probabilities
   * @param eps the margin by which the elements are first clamped, to the range from {@code eps} to
   *     {@code 1 - eps}; null or a negative value means no clamping, so an element below 0 or above
   *     1 gives NaN
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_logit")
  @Composite
  public static Tensor specialLogit(Tensor self, @Default("None") @Nullable Double eps) {
    return self.logit(eps);
  }
}
