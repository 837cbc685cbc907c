package dev.opsmith.aten.complex;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.ComplexNumber;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Complex tensors and their parts. */
public final class ComplexTensors {
  private ComplexTensors() {}

  /** Views a complex tensor as its real and imaginary parts, along a new last dimension. */
  @Op("view_as_real")
  public static Tensor viewAsReal(@Aliased Tensor self) {
    check(self.dtype().isComplex(), "%s is not complex", self);
    return Elements.parts(self);
  }

  /**
   * Views the pairs along a tensor's last dimension, which lie side by side, as complex numbers.
   */
  @Op("view_as_complex")
  @Tags(Tag.NEEDS_COMPATIBLE_STRIDES)
  public static Tensor viewAsComplex(@Aliased Tensor self) {
    Arguments.floating(self);
    check(self.dim() > 0 && self.size(-1) == 2, "the last dimension of %s must have size 2", self);
    long[] shape = Arrays.copyOf(self.shape(), self.dim() - 1);
    long[] strides = Arrays.copyOf(self.strides(), shape.length);
    boolean arePairs =
        self.stride(-1) == 1
            && self.storageOffset() % 2 == 0
            && IntStream.range(0, shape.length)
                .allMatch(dim -> shape[dim] == 1 || strides[dim] % 2 == 0);
    check(
        arePairs || self.numel() == 0,
        "with strides %s and offset %s, the pairs of %s do not lie side by side at even places; clone it in the contiguous format first",
        self.strides(),
        self.storageOffset(),
        self);
    return Tensor.over(
        self.storage().asComplex(),
        self.storageOffset() / 2,
        shape,
        LongStream.of(strides).map(stride -> stride / 2).toArray());
  }

  // The two views read no elements, so their kernels serve the Meta backend as they are.

  @Kernel(value = "aten::view_as_real", backend = Meta.class)
  static Tensor viewAsRealOnMeta(Tensor self) {
    return viewAsReal(self);
  }

  @Kernel(value = "aten::view_as_complex", backend = Meta.class)
  static Tensor viewAsComplexOnMeta(Tensor self) {
    return viewAsComplex(self);
  }

  /** Returns a view of the real parts, or the tensor itself if it is not complex. */
  @Op("real")
  @Composite
  public static Tensor real(@Aliased Tensor self) {
    return self.dtype().isComplex() ? self.viewAsReal().select(-1, 0) : self;
  }

  /** Returns a view of a complex tensor's imaginary parts. */
  @Op("imag")
  @Composite
  public static Tensor imag(@Aliased Tensor self) {
    check(self.dtype().isComplex(), "%s is not complex", self);
    return self.viewAsReal().select(-1, 1);
  }

  /** Joins real and imaginary parts, which are both float32 or both float64, and broadcast. */
  @Op("complex")
  @Composite
  public static Tensor complex(Tensor real, Tensor imag) {
    Arguments.floating(real);
    Arguments.sameDtype(real, imag);
    long[] shape = Arguments.broadcast(real.shape(), imag.shape());
    return Ops.stack(List.of(real.expand(shape), imag.expand(shape)), -1).viewAsComplex();
  }

  /** Returns the complex numbers that have these distances from zero and these angles. */
  @Op("polar")
  @Composite
  public static Tensor polar(Tensor abs, Tensor angle) {
    Arguments.floating(abs);
    Arguments.sameDtype(abs, angle);
    return Ops.complex(abs.mul(angle.cos()), abs.mul(angle.sin()));
  }

  /** Returns each element's angle in radians. That of a negative real number is pi. */
  @Op("angle")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double angle(double self) {
    return Double.isNaN(self) ? Double.NaN : self < 0 ? Math.PI : 0;
  }

  @Pointwise
  public static double angle(ComplexNumber self) {
    return self.angle();
  }

  /** Returns a copy with the imaginary parts negated, or the tensor itself if it is not complex. */
  @Op("conj")
  @Composite
  public static Tensor conj(@Aliased Tensor self) {
    return self.dtype().isComplex() ? Ops.complex(self.real(), self.imag().neg()) : self;
  }

  /** Core ATen's name for {@code conj} of a complex tensor. */
  @Op("_conj")
  @Composite
  public static Tensor coreConj(@Aliased Tensor self) {
    check(self.dtype().isComplex(), "%s is not complex", self);
    return self.conj();
  }

  /** Returns a copy with the imaginary parts negated. */
  @Op("conj_physical")
  @Composite
  public static Tensor conjPhysical(Tensor self) {
    return self.dtype().isComplex() ? self.conj() : self.clone();
  }

  /** Returns the tensor itself. PyTorch puts a {@code conj} off until this call, and we do not. */
  @Op("resolve_conj")
  @Composite
  public static Tensor resolveConj(@Aliased Tensor self) {
    return self;
  }

  /** Returns the tensor itself. PyTorch may put a negation off until this call, and we do not. */
  @Op("resolve_neg")
  @Composite
  public static Tensor resolveNeg(@Aliased Tensor self) {
    return self;
  }
}
