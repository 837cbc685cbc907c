package dev.opsmith.aten.pointwise;

import dev.opsmith.Scalar;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;

/** The nonlinear steps of a neural network. */
public final class Activations {
  private Activations() {}

  /** Replaces what is negative by zero. */
  @Op("relu")
  @Pointwise(refuses = Pointwise.Elements.BOOL)
  public static double relu(double self) {
    return self < 0 ? 0 : self;
  }

  @Pointwise
  public static long relu(long self) {
    return Math.max(self, 0);
  }

  /** Scales what is negative. */
  @Op("leaky_relu")
  @Pointwise(refuses = {Pointwise.Elements.BOOL, Pointwise.Elements.INTEGER})
  public static double leakyRelu(double self, @Uniform @Default("0.01") Scalar negativeSlope) {
    return self > 0 ? self : self * negativeSlope.doubleValue();
  }

  /**
   * Returns {@code scale} times: what is positive, or else {@code alpha * expm1(inputScale *
   * self)}.
   */
  @Op("elu")
  @Pointwise(refuses = {Pointwise.Elements.BOOL, Pointwise.Elements.INTEGER})
  public static double elu(
      double self,
      @Uniform @Default("1") Scalar alpha,
      @Uniform @Default("1") Scalar scale,
      @Uniform @Default("1") Scalar inputScale) {
    return scale.doubleValue()
        * (self > 0 ? self : alpha.doubleValue() * Math.expm1(inputScale.doubleValue() * self));
  }

  /** Computes {@code 1 / (1 + exp(-self))}. */
  @Op("sigmoid")
  @Pointwise
  public static double sigmoid(double self) {
    return 1 / (1 + Math.exp(-self));
  }

  /** Multiplies each element by its sigmoid. */
  @Op("silu")
  @Pointwise(refuses = {Pointwise.Elements.BOOL, Pointwise.Elements.INTEGER})
  public static double silu(double self) {
    return self * sigmoid(self);
  }

  /**
   * Multiplies each element by the chance that a standard normal value is below it.
   *
   * @param approximate {@code "none"}, or {@code "tanh"} for the formula of Hendrycks and Gimpel
   */
  @Op("gelu")
  @Pointwise(refuses = {Pointwise.Elements.BOOL, Pointwise.Elements.INTEGER})
  public static double gelu(
      double self, @Uniform @KeywordOnly @Default("'none'") String approximate) {
    return switch (approximate) {
      case "none" -> self / 2 * (1 + Erf.of(self * Math.sqrt(0.5)));
      // (1 + tanh(x)) / 2 is sigmoid(2x).
      case "tanh" ->
          self * sigmoid(Math.sqrt(8 / Math.PI) * (self + 0.044715 * self * self * self));
      default ->
          throw new IllegalArgumentException(
              "approximate is \"" + approximate + "\", and must be \"none\" or \"tanh\"");
    };
  }
}
