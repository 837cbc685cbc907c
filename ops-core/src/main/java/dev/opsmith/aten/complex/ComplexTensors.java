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

  /**
   * Views a complex tensor as a real one, with the real and imaginary parts along a new last
   * dimension. The view shares its storage with the input.
   *
   * @param self a complex tensor
   * @return a view with the shape of {@code self} followed by a dimension of size 2, in float32 for
   *     complex64 and in float64 for complex128
   */
  @Op("view_as_real")
  public static Tensor viewAsReal(@Aliased Tensor self) {
    check(self.dtype().isComplex(), "%s is not complex", self);
    return Elements.parts(self);
  }

  /**
   * Views a real tensor as a complex one, by reading the pairs along its last dimension as real and
   * imaginary parts. The view shares its storage with the input.
   *
   * <p>The two parts of each pair must be adjacent in the storage: the last stride must be 1, and
   * the storage offset and the strides of the other dimensions must be even, except for dimensions
   * of size 1. A contiguous clone always qualifies.
   *
   * @param self a float32 or float64 tensor of shape {@code [..., 2]}
   * @return a view with the shape of {@code self} without its last dimension, in complex64 for
   *     float32 and in complex128 for float64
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

  /**
   * Returns a view of the real parts of a tensor.
   *
   * @return a real view with the shape and precision of {@code self}, or {@code self} itself if it
   *     is not complex
   */
  @Op("real")
  @Composite
  public static Tensor real(@Aliased Tensor self) {
    return self.dtype().isComplex() ? self.viewAsReal().select(-1, 0) : self;
  }

  /**
   * Returns a view of the imaginary parts of a complex tensor.
   *
   * @param self a complex tensor
   * @return a real view with the shape and precision of {@code self}
   */
  @Op("imag")
  @Composite
  public static Tensor imag(@Aliased Tensor self) {
    check(self.dtype().isComplex(), "%s is not complex", self);
    return self.viewAsReal().select(-1, 1);
  }

  /**
   * Builds a complex tensor from its real and imaginary parts.
   *
   * @param real the real parts, in float32 or float64
   * @param imag the imaginary parts, which have the dtype of {@code real} and are broadcast with it
   * @return a tensor with the broadcast shape of the two inputs, in complex64 for float32 and in
   *     complex128 for float64
   */
  @Op("complex")
  @Composite
  public static Tensor complex(Tensor real, Tensor imag) {
    Arguments.floating(real);
    Arguments.sameDtype(real, imag);
    long[] shape = Arguments.broadcast(real.shape(), imag.shape());
    return Ops.stack(List.of(real.expand(shape), imag.expand(shape)), -1).viewAsComplex();
  }

  /**
   * Builds a complex tensor from polar coordinates, as {@code abs * (cos(angle) + i * sin(angle))}.
   *
   * @param abs the distances from zero, in float32 or float64
   * @param angle the angles in radians, which have the dtype of {@code abs} and are broadcast with
   *     it
   * @return a tensor with the broadcast shape of the two inputs, in complex64 for float32 and in
   *     complex128 for float64
   */
  @Op("polar")
  @Composite
  public static Tensor polar(Tensor abs, Tensor angle) {
    Arguments.floating(abs);
    Arguments.sameDtype(abs, angle);
    return Ops.complex(abs.mul(angle.cos()), abs.mul(angle.sin()));
  }

  /**
   * Computes the angle of each element in the complex plane, in radians from -pi to pi. A negative
   * real number gives pi, NaN gives NaN, and any other real number gives 0. The result has a real
   * dtype, which is float32 for integer inputs.
   */
  @Op("angle")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double angle(double self) {
    return Double.isNaN(self) ? Double.NaN : self < 0 ? Math.PI : 0;
  }

  @Pointwise
  public static double angle(ComplexNumber self) {
    return self.angle();
  }

  /**
   * Computes the complex conjugate of each element, which negates its imaginary part. Unlike
   * PyTorch, Opsmith returns a copy of a complex tensor and not a view.
   *
   * @return a tensor with the shape and dtype of {@code self}, which is {@code self} itself if that
   *     is not complex
   */
  @Op("conj")
  @Composite
  public static Tensor conj(@Aliased Tensor self) {
    return self.dtype().isComplex() ? Ops.complex(self.real(), self.imag().neg()) : self;
  }

  /**
   * Computes the complex conjugate of each element, which negates its imaginary part. It is Core
   * ATen's name for {@code conj} of a complex tensor.
   *
   * @param self a complex tensor
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("_conj")
  @Composite
  public static Tensor coreConj(@Aliased Tensor self) {
    check(self.dtype().isComplex(), "%s is not complex", self);
    return self.conj();
  }

  /**
   * Computes the complex conjugate of each element, which negates its imaginary part. Unlike {@code
   * conj}, it also copies a tensor that is not complex.
   *
   * @return a new tensor with the shape and dtype of {@code self}
   */
  @Op("conj_physical")
  @Composite
  public static Tensor conjPhysical(Tensor self) {
    return self.dtype().isComplex() ? self.conj() : self.clone();
  }

  /**
   * Returns the tensor itself, because Opsmith never defers a conjugation. PyTorch defers the work
   * of {@code conj} until this call.
   *
   * @return {@code self}, not a copy
   */
  @Op("resolve_conj")
  @Composite
  public static Tensor resolveConj(@Aliased Tensor self) {
    return self;
  }

  /**
   * Returns the tensor itself, because Opsmith never defers a negation. PyTorch may defer one until
   * this call.
   *
   * @return {@code self}, not a copy
   */
  @Op("resolve_neg")
  @Composite
  public static Tensor resolveNeg(@Aliased Tensor self) {
    return self;
  }
}
