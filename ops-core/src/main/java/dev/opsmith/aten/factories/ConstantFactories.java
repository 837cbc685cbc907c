package dev.opsmith.aten.factories;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Promotion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** New tensors with one number everywhere. */
public final class ConstantFactories {
  private ConstantFactories() {}

  /** Returns a tensor of one number, by default as bool, int64 or float32, whichever suits it. */
  @Op("full")
  @Composite
  public static Tensor full(
      long[] size,
      Scalar fillValue,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    DType type = dtype == null ? Promotion.of(List.of(Tensor.number(fillValue))) : dtype;
    return Ops.empty(size, type, layout, device, pinMemory).fill_(fillValue);
  }

  /** Returns a tensor of zeros, by default float32. */
  @Op("zeros")
  @Composite
  public static Tensor zeros(
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.full(size, 0.0, dtype, layout, device, pinMemory);
  }

  /** Returns a tensor of ones, by default float32. */
  @Op("ones")
  @Composite
  public static Tensor ones(
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.full(size, 1.0, dtype, layout, device, pinMemory);
  }

  /** Returns a number as a tensor with no dimensions, by default float32. */
  @Op("scalar_tensor")
  @Composite
  public static Tensor scalarTensor(
      Scalar s,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.empty(new long[0], dtype, layout, device, pinMemory).fill_(s);
  }

  /** Returns a tensor of one number, which is like this one in all that is not given. */
  @Op("full_like")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor fullLike(
      Tensor self,
      Scalar fillValue,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.emptyLike(dtype, layout, device, pinMemory, memoryFormat).fill_(fillValue);
  }

  /** Returns a tensor of zeros, which is like this one in all that is not given. */
  @Op("zeros_like")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor zerosLike(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.fullLike(0, dtype, layout, device, pinMemory, memoryFormat);
  }

  /** Returns a tensor of ones, which is like this one in all that is not given. */
  @Op("ones_like")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor onesLike(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.fullLike(1, dtype, layout, device, pinMemory, memoryFormat);
  }

  /** Returns a tensor of zeros, by default with this one's dtype and device. */
  @Op("new_zeros")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor newZeros(
      Tensor self,
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return self.newEmpty(size, dtype, layout, device, pinMemory).fill_(0);
  }

  /** Returns a tensor of ones, by default with this one's dtype and device. */
  @Op("new_ones")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor newOnes(
      Tensor self,
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return self.newEmpty(size, dtype, layout, device, pinMemory).fill_(1);
  }

  /** Returns a tensor of one number, by default with this one's dtype and device. */
  @Op("new_full")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor newFull(
      Tensor self,
      long[] size,
      Scalar fillValue,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return self.newEmpty(size, dtype, layout, device, pinMemory).fill_(fillValue);
  }
}
