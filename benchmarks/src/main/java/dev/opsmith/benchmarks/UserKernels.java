package dev.opsmith.benchmarks;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.kernel.FloatMath;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Rows;

/**
 * Operators that are written in the obvious way. Each formula is here once in float, and once in
 * double.
 */
final class UserKernels {
  private UserKernels() {}

  @Op("mish_float")
  @Pointwise(mustCompile = true)
  static float mishFloat(float self) {
    float softplus = self > 20 ? self : FloatMath.log1p(FloatMath.exp(self));
    return self * FloatMath.tanh(softplus);
  }

  @Op("mish_double")
  @Pointwise(mustCompile = true)
  static double mishDouble(double self) {
    double softplus = self > 20 ? self : Math.log1p(Math.exp(self));
    return self * Math.tanh(softplus);
  }

  @Op("swiglu_float")
  @Pointwise(mustCompile = true)
  static float swigluFloat(float self, float other) {
    return self / (1 + FloatMath.exp(-self)) * other;
  }

  @Op("swiglu_double")
  @Pointwise(mustCompile = true)
  static double swigluDouble(double self, double other) {
    return self / (1 + Math.exp(-self)) * other;
  }

  @Op("tanh_gelu_float")
  @Pointwise(mustCompile = true)
  static float tanhGeluFloat(float self) {
    return 0.5f * self * (1 + FloatMath.tanh(0.7978846f * (self + 0.044715f * self * self * self)));
  }

  @Op("tanh_gelu_double")
  @Pointwise(mustCompile = true)
  static double tanhGeluDouble(double self) {
    return 0.5
        * self
        * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (self + 0.044715 * Math.pow(self, 3))));
  }

  @Op("soft_clip_float")
  @Pointwise(mustCompile = true)
  static float softClipFloat(float self, @Uniform @Default("1.5") float limit) {
    return limit * FloatMath.tanh(self / limit);
  }

  @Op("soft_clip_double")
  @Pointwise(mustCompile = true)
  static double softClipDouble(double self, @Uniform @Default("1.5") double limit) {
    return limit * Math.tanh(self / limit);
  }

  @Op("huber_float")
  @Pointwise(mustCompile = true)
  static float huberFloat(float self, float other, @Uniform @Default("1.5") float delta) {
    float error = Math.abs(self - other);
    if (error <= delta) {
      return 0.5f * error * error;
    }
    return delta * (error - 0.5f * delta);
  }

  @Op("huber_double")
  @Pointwise(mustCompile = true)
  static double huberDouble(double self, double other, @Uniform @Default("1.5") double delta) {
    double error = Math.abs(self - other);
    if (error <= delta) {
      return 0.5 * error * error;
    }
    return delta * (error - 0.5 * delta);
  }

  @Op("polynomial_float")
  @Pointwise(mustCompile = true)
  static float polynomialFloat(float self) {
    return (((0.1f * self - 0.3f) * self + 0.5f) * self - 0.7f) * self + 0.9f;
  }

  @Op("polynomial_double")
  @Pointwise(mustCompile = true)
  static double polynomialDouble(double self) {
    return (((0.1 * self - 0.3) * self + 0.5) * self - 0.7) * self + 0.9;
  }

  @Op("row_rms_norm")
  static Tensor rowRmsNorm(Tensor self, Tensor weight, @Default("1e-06") double eps) {
    Row weights = Row.of(weight);
    return Rows.map(
        self,
        -1,
        (x, out) -> out.setScaled(x, 1 / Math.sqrt(x.sumOfSquares() / x.length() + eps), weights));
  }
}
