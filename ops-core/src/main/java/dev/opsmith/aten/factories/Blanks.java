package dev.opsmith.aten.factories;

import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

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
import dev.opsmith.annotation.NonDifferentiable;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.views.Formats;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * New tensors that are about to be filled. Their elements are zeros on the CPU, but that is no
 * promise.
 */
public final class Blanks {
  private Blanks() {}

  /** Returns a tensor to be filled, with these strides. Every other factory starts here. */
  @Op("empty_strided")
  @Composite
  public static Tensor emptyStrided(
      long[] size,
      long[] stride,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    String op = "aten::empty_strided";
    long count = Arguments.count(op, size);
    if (layout != null && layout != Layout.STRIDED) {
      throw new UnsupportedOperationException(
          op
              + " has no kernel for the layout "
              + layout
              + ", which has no strides; make such a tensor with zeros, sparse_coo_tensor or to_sparse");
    }
    require(
        stride.length == size.length && LongStream.of(stride).allMatch(each -> each >= 0),
        op,
        "shape %s needs a stride of 0 or more for each size, but got %s",
        size,
        stride);
    return within(
        op,
        () -> {
          long span = Math.min(count, 1);
          for (int dim = 0; count > 0 && dim < size.length; dim++) {
            span = Math.addExact(span, Math.multiplyExact(size[dim] - 1, stride[dim]));
          }
          require(
              span <= Integer.MAX_VALUE,
              op,
              "shape %s needs room for %s elements, which no storage has",
              size,
              span);
          Storage room =
              Storage.allocate(
                  device == null ? Device.CPU : device,
                  dtype == null ? DType.FLOAT32 : dtype,
                  span);
          return Tensor.over(room, 0, size, stride);
        });
  }

  /** Returns a tensor to be filled. */
  @Op("empty")
  @Overload("memory_format")
  @Composite
  public static Tensor empty(
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    String op = "aten::empty.memory_format";
    return within(
        op,
        () ->
            Ops.emptyStrided(
                size, Formats.strides(op, size, memoryFormat), dtype, layout, device, pinMemory));
  }

  /** Returns a tensor to be filled, which is like this one in all that is not given. */
  @Op("empty_like")
  @Composite
  @NonDifferentiable
  public static Tensor emptyLike(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    String op = "aten::empty_like";
    boolean preserves = memoryFormat == null || memoryFormat == MemoryFormat.PRESERVE;
    long[] strides =
        preserves ? Outputs.stridesLike(self) : Formats.strides(op, self.shape(), memoryFormat);
    return within(
        op,
        () ->
            Ops.emptyStrided(
                self.shape(),
                strides,
                dtype == null ? self.dtype() : dtype,
                layout,
                device == null ? self.device() : device,
                pinMemory));
  }

  /** Returns a tensor to be filled, by default with this one's dtype and device. */
  @Op("new_empty")
  @Composite
  @NonDifferentiable
  public static Tensor newEmpty(
      Tensor self,
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return within(
        "aten::new_empty",
        () ->
            Ops.empty(
                size,
                dtype == null ? self.dtype() : dtype,
                layout,
                device == null ? self.device() : device,
                pinMemory));
  }

  /**
   * Returns a tensor to be filled, whose dimensions lie in storage in this order, outermost first.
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
    String op = "aten::empty_permuted";
    long[] all = LongStream.range(0, size.length).toArray();
    require(
        Arrays.equals(LongStream.of(physicalLayout).sorted().toArray(), all),
        op,
        "%s must list each dimension of shape %s",
        physicalLayout,
        size);
    return within(
        op,
        () ->
            Ops.empty(
                    LongStream.of(physicalLayout).map(dim -> size[(int) dim]).toArray(),
                    dtype,
                    layout,
                    device,
                    pinMemory)
                .movedim(all, physicalLayout));
  }
}
