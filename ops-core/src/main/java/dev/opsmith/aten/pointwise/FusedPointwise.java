package dev.opsmith.aten.pointwise;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.extra.OpsmithOps;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs some composites in one pass, on large tensors of one floating-point dtype. Any other call
 * runs the composite's body.
 */
final class FusedPointwise {
  private static final int FEWEST = 1 << 10;

  private FusedPointwise() {}

  @Kernel(value = "aten::clamp", backend = Cpu.class)
  static Tensor clamp(Tensor self, @Nullable Scalar min, @Nullable Scalar max) {
    return suits(self) && isNumber(min) && isNumber(max)
        ? OpsmithOps.Internal.clamp(self, requireNonNull(min), requireNonNull(max))
        : WhereAndClamp.clamp(self, min, max);
  }

  @Kernel(value = "aten::hardtanh", backend = Cpu.class)
  static Tensor hardtanh(Tensor self, Scalar minVal, Scalar maxVal) {
    return suits(self) && isNumber(minVal) && isNumber(maxVal)
        ? OpsmithOps.Internal.clamp(self, minVal, maxVal)
        : WhereAndClamp.hardtanh(self, minVal, maxVal);
  }

  @Kernel(value = "aten::threshold", backend = Cpu.class)
  static Tensor threshold(Tensor self, Scalar threshold, Scalar value) {
    return suits(self) && isNumber(threshold) && isNumber(value)
        ? OpsmithOps.Internal.threshold(self, threshold, value)
        : WhereAndClamp.threshold(self, threshold, value);
  }

  @Kernel(value = "aten::nan_to_num", backend = Cpu.class)
  static Tensor nanToNum(
      Tensor self, @Nullable Double nan, @Nullable Double posinf, @Nullable Double neginf) {
    return suits(self)
            && Stream.of(nan, posinf, neginf).allMatch(each -> each == null || isNumber(each))
        ? OpsmithOps.Internal.replaceSpecial(
            self,
            nan == null ? 0 : nan,
            posinf == null ? self.dtype().max() : posinf,
            neginf == null ? -self.dtype().max() : neginf)
        : WhereAndClamp.nanToNum(self, nan, posinf, neginf);
  }

  @Kernel(value = "aten::lerp.Scalar", backend = Cpu.class)
  static Tensor lerp(Tensor self, Tensor end, Scalar weight) {
    return suits(self, end)
        ? OpsmithOps.Internal.lerp(self, end, weight)
        : Arithmetic.lerp(self, end, weight);
  }

  @Kernel(value = "aten::addcmul", backend = Cpu.class)
  static Tensor addcmul(Tensor self, Tensor tensor1, Tensor tensor2, Scalar value) {
    return suits(self, tensor1, tensor2) && value.dtype() != DType.BOOL
        ? OpsmithOps.Internal.addProduct(self, tensor1, tensor2, value)
        : Arithmetic.addProduct(self, tensor1, tensor2, value);
  }

  @Kernel(value = "aten::addcdiv", backend = Cpu.class)
  static Tensor addcdiv(Tensor self, Tensor tensor1, Tensor tensor2, Scalar value) {
    return suits(self, tensor1, tensor2)
        ? OpsmithOps.Internal.addQuotient(self, tensor1, tensor2, value)
        : Division.addcdiv(self, tensor1, tensor2, value);
  }

  @Kernel(value = "aten::softplus", backend = Cpu.class)
  static Tensor softplus(Tensor self, Scalar beta, Scalar threshold) {
    return suits(self)
        ? OpsmithOps.Internal.softplus(self, beta, threshold)
        : Activations.softplus(self, beta, threshold);
  }

  @Kernel(value = "aten::mish", backend = Cpu.class)
  static Tensor mish(Tensor self) {
    return suits(self) ? OpsmithOps.Internal.mish(self) : Activations.mish(self);
  }

  @Kernel(value = "aten::isfinite", backend = Cpu.class)
  static Tensor isfinite(Tensor self) {
    return suits(self) ? OpsmithOps.Internal.isFinite(self) : Comparisons.isFinite(self);
  }

  private static boolean suits(Tensor self, Tensor... others) {
    boolean suits =
        self.numel() >= FEWEST && (self.dtype() == DType.FLOAT32 || self.dtype() == DType.FLOAT64);
    for (Tensor other : others) {
      suits &= other.dtype() == self.dtype() && Arrays.equals(other.shape(), self.shape());
    }
    return suits;
  }

  /**
   * A NaN, or a number that float32 cannot hold, is left to the composite, which has rules for
   * those.
   */
  private static boolean isNumber(@Nullable Number value) {
    return value != null && Math.abs(value.doubleValue()) <= Float.MAX_VALUE;
  }
}
