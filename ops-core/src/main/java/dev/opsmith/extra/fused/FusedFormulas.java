package dev.opsmith.extra.fused;

import dev.opsmith.Scalar;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;

/** The bodies of the CPU's kernels for some of ATen's composites. */
public final class FusedFormulas {
  private FusedFormulas() {}

  /**
   * Limits each element to the range from {@code min} to {@code max}. NaN stays NaN.
   *
   * @param min the lower bound
   * @param max the upper bound, which wins if it is below the lower one
   */
  @Op("_clamp")
  @Pointwise(out = Pointwise.OMIT, inPlace = Pointwise.OMIT, mustCompile = true)
  public static double clamp(double self, @Uniform Scalar min, @Uniform Scalar max) {
    double raised = self < min.doubleValue() ? min.doubleValue() : self;
    return raised > max.doubleValue() ? max.doubleValue() : raised;
  }

  @Pointwise
  public static float clamp(float self, Scalar min, Scalar max) {
    float raised = self < min.floatValue() ? min.floatValue() : self;
    return raised > max.floatValue() ? max.floatValue() : raised;
  }

  /**
   * Interpolates linearly between two tensors, as {@code self + weight * (end - self)}. It computes
   * from whichever end is nearer, so that the weights 0 and 1 give the ends exactly.
   *
   * @param self the values at weight 0
   * @param end the values at weight 1
   * @param weight how far to go from {@code self} toward {@code end}; it may lie outside the range
   *     from 0 to 1
   */
  @Op("_lerp")
  @Pointwise(out = Pointwise.OMIT, inPlace = Pointwise.OMIT, mustCompile = true)
  public static double lerp(double self, double end, @Uniform Scalar weight) {
    return Math.abs(weight.doubleValue()) < 0.5f
        ? self + weight.doubleValue() * (end - self)
        : end - (end - self) * (1 - weight.doubleValue());
  }

  @Pointwise
  public static float lerp(float self, float end, Scalar weight) {
    return Math.abs(weight.floatValue()) < 0.5f
        ? self + weight.floatValue() * (end - self)
        : end - (end - self) * (1 - weight.floatValue());
  }

  /**
   * Adds a multiple of a product to each element, as {@code self + factor * (first * second)}.
   *
   * @param self the tensor to add to
   * @param first the first operand of the product
   * @param second the second operand of the product
   * @param factor the number by which the product is multiplied
   */
  @Op("_add_product")
  @Pointwise(out = Pointwise.OMIT, inPlace = Pointwise.OMIT, mustCompile = true)
  public static double addProduct(
      double self, double first, double second, @Uniform Scalar factor) {
    return self + factor.doubleValue() * (first * second);
  }

  @Pointwise
  public static float addProduct(float self, float first, float second, Scalar factor) {
    return self + factor.floatValue() * (first * second);
  }

  /**
   * Adds a multiple of a quotient to each element, as {@code self + factor * (first / second)}.
   *
   * @param self the tensor to add to
   * @param first the dividend
   * @param second the divisor
   * @param factor the number by which the quotient is multiplied
   */
  @Op("_add_quotient")
  @Pointwise(out = Pointwise.OMIT, inPlace = Pointwise.OMIT, mustCompile = true)
  public static double addQuotient(
      double self, double first, double second, @Uniform Scalar factor) {
    return self + factor.doubleValue() * (first / second);
  }

  @Pointwise
  public static float addQuotient(float self, float first, float second, Scalar factor) {
    return self + factor.floatValue() * (first / second);
  }

  /**
   * Replaces each NaN and each infinity with a given number, and keeps the finite elements.
   *
   * @param nan the number that replaces NaN
   * @param high the number that replaces positive infinity
   * @param low the number that replaces negative infinity
   */
  @Op("_replace_special")
  @Pointwise(out = Pointwise.OMIT, inPlace = Pointwise.OMIT, mustCompile = true)
  public static double replaceSpecial(
      double self, @Uniform Scalar nan, @Uniform Scalar high, @Uniform Scalar low) {
    return Double.isNaN(self)
        ? nan.doubleValue()
        : self == Double.POSITIVE_INFINITY
            ? high.doubleValue()
            : self == Double.NEGATIVE_INFINITY ? low.doubleValue() : self;
  }

  @Pointwise
  public static float replaceSpecial(float self, Scalar nan, Scalar high, Scalar low) {
    return Float.isNaN(self)
        ? nan.floatValue()
        : self == Float.POSITIVE_INFINITY
            ? high.floatValue()
            : self == Float.NEGATIVE_INFINITY ? low.floatValue() : self;
  }

  /**
   * Computes the softplus {@code log(1 + exp(beta * self)) / beta} of each element, which is a
   * smooth form of ReLU.
   *
   * @param beta the sharpness of the bend; a larger value is closer to ReLU
   * @param threshold the value of {@code beta * self} above which an element is returned unchanged,
   *     to avoid overflow
   */
  @Op("_softplus")
  @Pointwise(out = Pointwise.OMIT, inPlace = Pointwise.OMIT, mustCompile = true)
  public static double softplus(double self, @Uniform Scalar beta, @Uniform Scalar threshold) {
    return self * beta.doubleValue() > threshold.doubleValue()
        ? self
        : DoubleMath.log1p(DoubleMath.exp(self * beta.doubleValue())) / beta.doubleValue();
  }

  @Pointwise
  public static float softplus(float self, Scalar beta, Scalar threshold) {
    return self * beta.floatValue() > threshold.floatValue()
        ? self
        : FloatMath.log1p(FloatMath.exp(self * beta.floatValue())) / beta.floatValue();
  }

  /** Computes the Mish activation {@code self * tanh(softplus(self))} of each element. */
  @Op("_mish")
  @Pointwise(out = Pointwise.OMIT, inPlace = Pointwise.OMIT, mustCompile = true)
  public static double mish(double self) {
    // The tangent of a logarithm is a ratio of polynomials.
    double power = DoubleMath.exp(Math.min(self, 20));
    double ratio = power * (power + 2);
    return self * (ratio / (ratio + 2));
  }

  @Pointwise
  public static float mish(float self) {
    // The tangent of a logarithm is a ratio of polynomials.
    float power = FloatMath.exp(Math.min(self, 20));
    float ratio = power * (power + 2);
    return self * (ratio / (ratio + 2));
  }

  /**
   * Replaces each element that is at most a limit with a given number, and keeps the others.
   *
   * @param limit the greatest value that is replaced
   * @param value the number that replaces such an element
   */
  @Op("_threshold")
  @Pointwise(out = Pointwise.OMIT, inPlace = Pointwise.OMIT, mustCompile = true)
  public static double threshold(double self, @Uniform Scalar limit, @Uniform Scalar value) {
    return self <= limit.doubleValue() ? value.doubleValue() : self;
  }

  @Pointwise
  public static float threshold(float self, Scalar limit, Scalar value) {
    return self <= limit.floatValue() ? value.floatValue() : self;
  }

  /**
   * Returns whether each element is finite, which means neither infinite nor NaN. The result is
   * bool.
   */
  @Op("_is_finite")
  @Pointwise(out = Pointwise.OMIT, inPlace = Pointwise.OMIT, mustCompile = true)
  public static boolean isFinite(double self) {
    return Double.isFinite(self);
  }
}
