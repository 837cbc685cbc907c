package dev.opsmith.aten.pointwise;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.floats.Precision;

/** Pointwise operators that a backend may leave out, since others give the same values. */
final class PortablePointwise {
  private PortablePointwise() {}

  @Kernel(value = "aten::logical_and", backend = Backend.class)
  static Tensor logicalAnd(Tensor self, Tensor other) {
    return self.to(DType.BOOL).bitwiseAnd(other.to(DType.BOOL));
  }

  @Kernel(value = "aten::logical_or", backend = Backend.class)
  static Tensor logicalOr(Tensor self, Tensor other) {
    return self.to(DType.BOOL).bitwiseOr(other.to(DType.BOOL));
  }

  @Kernel(value = "aten::logical_xor", backend = Backend.class)
  static Tensor logicalXor(Tensor self, Tensor other) {
    return self.to(DType.BOOL).bitwiseXor(other.to(DType.BOOL));
  }

  @Kernel(value = "aten::logical_not", backend = Backend.class)
  static Tensor logicalNot(Tensor self) {
    return self.eq(0);
  }

  @Kernel(value = "aten::ceil", backend = Backend.class)
  static Tensor ceil(Tensor self) {
    return self.dtype().isFloatingPoint() ? self.neg().floor().neg() : self.clone();
  }

  @Kernel(value = "aten::trunc", backend = Backend.class)
  static Tensor trunc(Tensor self) {
    return self.dtype().isFloatingPoint()
        ? Ops.where(self.lt(0), self.ceil(), self.floor())
        : self.clone();
  }

  @Kernel(value = "aten::rsqrt", backend = Backend.class)
  static Tensor rsqrt(Tensor self) {
    return Precision.round(Precision.widen(self).sqrt().reciprocal(), self.dtype());
  }

  @Kernel(value = "aten::sigmoid", backend = Backend.class)
  static Tensor sigmoid(Tensor self) {
    Tensor wide = self.dtype().isFloatingPoint() ? Precision.widen(self) : self.to(DType.FLOAT32);
    return Precision.round(wide.neg().exp().add(1).reciprocal(), self.dtype());
  }

  // The next three have bodies for complex numbers, and those are never compiled.

  @Kernel(value = "aten::ne.Tensor", backend = Backend.class)
  static Tensor ne(Tensor self, Tensor other) {
    return self.eq(other).logicalNot();
  }

  @Kernel(value = "aten::reciprocal", backend = Backend.class)
  static Tensor reciprocal(Tensor self) {
    return Tensor.number(1.0).div(self);
  }

  @Kernel(value = "aten::angle", backend = Backend.class)
  static Tensor angle(Tensor self) {
    if (self.dtype().isComplex()) {
      return self.imag().atan2(self.real());
    }
    // Adding zero gives -0.0 the angle of 0.0.
    return Tensor.number(0.0).atan2(self.add(0));
  }
}
