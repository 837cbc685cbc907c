package dev.opsmith.aten.factories;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.aten.views.MemoryFormats;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * New tensors that are about to be filled. Their elements are zeros on the CPU, but that is no
 * promise.
 */
public final class EmptyFactories {
  private EmptyFactories() {}

  /**
   * Creates an uninitialized tensor with given strides. Write each element before you read it.
   *
   * @param stride for each dimension, the distance in storage between neighbouring elements,
   *     counted in elements; none may be negative
   * @return a new tensor of shape {@code size}, with a storage that is just large enough for the
   *     strides
   */
  @Op("empty_strided")
  @Composite
  @Tags(Tag.UNINITIALIZED_RESULT)
  public static Tensor emptyStrided(
      long[] size,
      long[] stride,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    long count = Arguments.count(size);
    if (layout != null && layout != Layout.STRIDED) {
      throw new UnsupportedOperationException(
          "there is no kernel for the layout "
              + layout
              + ", which has no strides; make such a tensor with zeros, sparse_coo_tensor or to_sparse");
    }
    check(
        stride.length == size.length && LongStream.of(stride).allMatch(each -> each >= 0),
        "shape %s needs a stride of 0 or more for each size, but got %s",
        size,
        stride);
    long span = Math.min(count, 1);
    for (int dim = 0; count > 0 && dim < size.length; dim++) {
      span = Sizes.add(span, Sizes.multiply(size[dim] - 1, stride[dim]));
    }
    check(
        span <= Integer.MAX_VALUE || Device.META.equals(device),
        "shape %s needs room for %s elements, which no storage has",
        size,
        span);
    Storage room =
        Storage.allocate(
            device == null ? Device.CPU : device, dtype == null ? DType.FLOAT32 : dtype, span);
    return Tensor.over(room, 0, size, stride);
  }

  /**
   * Creates an uninitialized tensor. Write each element before you read it.
   *
   * @param memoryFormat the order of the result's elements in its storage, which cannot be {@code
   *     PRESERVE}; null means row-major order
   * @return a new tensor of shape {@code size}
   */
  @Op("empty")
  @Overload("memory_format")
  @Composite
  @Tags(Tag.UNINITIALIZED_RESULT)
  public static Tensor empty(
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return Ops.emptyStrided(
        size, MemoryFormats.strides(size, memoryFormat), dtype, layout, device, pinMemory);
  }

  /**
   * Creates an uninitialized tensor with the shape of another. Write each element before you read
   * it.
   *
   * @param self the tensor whose shape the result takes, and by default also its dtype and device;
   *     its elements are not read
   * @param dtype the dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor with the shape of {@code self}
   */
  @Op("empty_like")
  @Composite
  @Tags({Tag.UNINITIALIZED_RESULT, Tag.NON_DIFFERENTIABLE})
  public static Tensor emptyLike(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    boolean preserves = memoryFormat == null || memoryFormat == MemoryFormat.PRESERVE;
    long[] strides =
        preserves ? Outputs.stridesLike(self) : MemoryFormats.strides(self.shape(), memoryFormat);
    return Ops.emptyStrided(
        self.shape(),
        strides,
        dtype == null ? self.dtype() : dtype,
        layout,
        device == null ? self.device() : device,
        pinMemory);
  }

  /**
   * Creates an uninitialized tensor, by default with the dtype and device of another tensor. Write
   * each element before you read it.
   *
   * @param self the tensor whose dtype and device the result takes by default; its shape and
   *     elements do not matter
   * @param dtype the dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor of shape {@code size}
   */
  @Op("new_empty")
  @Composite
  @Tags({Tag.UNINITIALIZED_RESULT, Tag.NON_DIFFERENTIABLE})
  public static Tensor newEmpty(
      Tensor self,
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.empty(
        size,
        dtype == null ? self.dtype() : dtype,
        layout,
        device == null ? self.device() : device,
        pinMemory);
  }

  /**
   * Creates an uninitialized tensor whose dimensions are stored in a given order. Write each
   * element before you read it.
   *
   * @param physicalLayout each dimension once, counted from 0, from the one with the largest stride
   *     to the one with the smallest; {@code [0, 2, 3, 1]} is channels-last
   * @return a new tensor of shape {@code size}
   */
  @Op("empty_permuted")
  @Composite
  public static Tensor emptyPermuted(
      long[] size,
      long[] physicalLayout,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    long[] all = LongStream.range(0, size.length).toArray();
    check(
        Arrays.equals(LongStream.of(physicalLayout).sorted().toArray(), all),
        "%s must list each dimension of shape %s",
        physicalLayout,
        size);
    return Ops.empty(
            LongStream.of(physicalLayout).map(dim -> size[(int) dim]).toArray(),
            dtype,
            layout,
            device,
            pinMemory)
        .movedim(all, physicalLayout);
  }
}
