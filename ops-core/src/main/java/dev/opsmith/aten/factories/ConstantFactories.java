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
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Promotion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** New tensors with one number everywhere. */
@ParamDoc(
    name = "fillValue",
    text = "the value of every element, which must be within the range of the result's dtype")
public final class ConstantFactories {
  private ConstantFactories() {}

  /**
   * Creates a tensor in which every element is the same number.
   *
   * @param dtype the dtype of the result; null means bool for a boolean value, int64 for an
   *     integer, and float32 for a floating-point number
   * @return a new tensor of shape {@code size}
   */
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

  /**
   * Creates a tensor in which every element is zero.
   *
   * @param layout the layout of the result, which is {@code STRIDED} or {@code SPARSE_COO}; null
   *     means {@code STRIDED}
   * @return a new tensor of shape {@code size}
   */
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

  /**
   * Creates a tensor in which every element is one.
   *
   * @return a new tensor of shape {@code size}
   */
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

  /**
   * Creates a tensor with no dimensions that holds one number.
   *
   * @param s the number, which must be within the range of the result's dtype
   * @return a new tensor with no dimensions
   */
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

  /**
   * Creates a tensor with the shape of another, in which every element is the same number.
   *
   * @param self the tensor whose shape the result takes, and by default also its dtype and device;
   *     its elements are not read
   * @param dtype the dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor with the shape of {@code self}
   */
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

  /**
   * Creates a tensor with the shape of another, in which every element is zero.
   *
   * @param self the tensor whose shape the result takes, and by default also its dtype and device;
   *     its elements are not read
   * @param dtype the dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor with the shape of {@code self}
   */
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

  /**
   * Creates a tensor with the shape of another, in which every element is one.
   *
   * @param self the tensor whose shape the result takes, and by default also its dtype and device;
   *     its elements are not read
   * @param dtype the dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor with the shape of {@code self}
   */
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

  /**
   * Creates a tensor of zeros, by default with the dtype and device of another tensor.
   *
   * @param self the tensor whose dtype and device the result takes by default; its shape and
   *     elements do not matter
   * @param dtype the dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor of shape {@code size}
   */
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

  /**
   * Creates a tensor of ones, by default with the dtype and device of another tensor.
   *
   * @param self the tensor whose dtype and device the result takes by default; its shape and
   *     elements do not matter
   * @param dtype the dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor of shape {@code size}
   */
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

  /**
   * Creates a tensor that is filled with one number, by default with the dtype and device of
   * another tensor.
   *
   * @param self the tensor whose dtype and device the result takes by default; its shape and
   *     elements do not matter
   * @param dtype the dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor of shape {@code size}
   */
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
