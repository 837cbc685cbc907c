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

  /** Returns one minus the error function, without cancellation. */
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

  /** Returns the inverse of the error function. */
  @Op("erfinv")
  @Pointwise
  @Tags(Tag.SPECIALIZED)
  public static double erfinv(double self) {
    return InverseErf.value(self);
  }

  /** Computes {@code exp(x * x) * erfc(x)} without overflow. */
  @Op("special_erfcx")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double erfcx(double self) {
    return Erfcx.value(self);
  }

  /** Returns the distribution function of the standard normal distribution. */
  @Op("special_ndtr")
  @Composite
  public static Tensor ndtr(Tensor self) {
    return Precision.round(Precision.floating(self).mul(-ROOT_HALF).erfc().mul(0.5), self.dtype());
  }

  /** Returns the logarithm of {@code special_ndtr}, without underflow. */
  @Op("special_log_ndtr")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double logNdtr(double self) {
    double scaled = self * ROOT_HALF;
    return self < -1
        ? Math.log(Erfcx.value(-scaled) / 2) - scaled * scaled
        : Math.log1p(-DoubleMath.erfc(scaled) / 2);
  }

  /** Returns the inverse of {@code special_ndtr}. */
  @Op("special_ndtri")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double ndtri(double self) {
    return -InverseErfc.value(2 * self) / ROOT_HALF;
  }

  /** Another name for {@code erf}. */
  @Op("special_erf")
  @Composite
  public static Tensor specialErf(Tensor self) {
    return self.erf();
  }

  /** Another name for {@code erfc}. */
  @Op("special_erfc")
  @Composite
  public static Tensor specialErfc(Tensor self) {
    return self.erfc();
  }

  /** Another name for {@code erfinv}. */
  @Op("special_erfinv")
  @Composite
  public static Tensor specialErfinv(Tensor self) {
    return self.erfinv();
  }

  /** Another name for {@code sigmoid}. */
  @Op("special_expit")
  @Composite
  public static Tensor specialExpit(Tensor self) {
    return self.sigmoid();
  }

  /** Another name for {@code logit}. */
  @Op("special_logit")
  @Composite
  public static Tensor specialLogit(Tensor self, @Default("None") @Nullable Double eps) {
    return self.logit(eps);
  }
}
