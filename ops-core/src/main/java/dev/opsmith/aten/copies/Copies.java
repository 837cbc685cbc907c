package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.views.MemoryFormats;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import org.jspecify.annotations.Nullable;

/** Copies and conversions. A number is cast as Java casts it, and anything but zero is true. */
public final class Copies {
  private Copies() {}

  /**
   * Overwrites a tensor with another, which is broadcast and cast.
   *
   * @param nonBlocking ignored
   */
  @Op("copy_")
  public static Tensor copyInPlace(Tensor self, Tensor src, @Default("False") boolean nonBlocking) {
    Elements.copy(CopyShapes.source(self, src), self);
    return self;
  }

  /** Returns the value of a tensor that has one element. */
  @Op("_local_scalar_dense")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static Scalar localScalar(Tensor self) {
    RealNumbers.requireOne(self);
    long[] first = new long[self.dim()];
    if (self.dtype() == DType.BOOL) {
      return Scalar.of(self.getLong(first) != 0);
    }
    return self.dtype().isFloatingPoint()
        ? Scalar.of(self.getDouble(first))
        : Scalar.of(self.getLong(first));
  }

  /** Returns {@code src}, broadcast and cast, in a new tensor like {@code self}. */
  @Op("copy")
  @Composite
  public static Tensor copy(Tensor self, Tensor src, @Default("False") boolean nonBlocking) {
    return self.emptyLike().copy_(src);
  }

  /** Returns a copy, which by default keeps the order of the dimensions in storage. */
  @Op("clone")
  @Composite
  @Tags(Tag.COPY)
  public static Tensor clone(
      Tensor self, @KeywordOnly @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.emptyLike(null, null, null, null, memoryFormat).copy_(self);
  }

  /** Sets every element to a number, which must be within the dtype's range. */
  @Op("fill_")
  @Overload("Scalar")
  @Composite
  public static Tensor fillInPlace(Tensor self, Scalar value) {
    Arguments.fits(value, self.dtype());
    return self.copy_(Tensor.number(value));
  }

  /** Returns a tensor like this one with a number everywhere. */
  @Op("fill")
  @Overload("Scalar")
  @Composite
  public static Tensor fill(Tensor self, Scalar value) {
    return self.fullLike(value);
  }

  /** Returns a copy that differs in what is given. */
  @Op("_to_copy")
  @Composite
  public static Tensor toCopy(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("False") boolean nonBlocking,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.to(dtype, layout, device, pinMemory, nonBlocking, true, memoryFormat);
  }

  /** Returns the tensor itself if it is all that is asked, and otherwise a copy that is. */
  @Op("to")
  @Overload("dtype_layout")
  @Composite
  @Tags(Tag.COPY)
  public static Tensor to(
      @Aliased Tensor self,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("False") boolean nonBlocking,
      @Default("False") boolean copy,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    boolean suits =
        (dtype == null || dtype == self.dtype())
            && (layout == null || layout == self.layout())
            && (device == null || device.equals(self.device()))
            && MemoryFormats.has(self, memoryFormat);
    if (suits && !copy) {
      return self;
    }
    boolean moves = device != null && !device.equals(self.device());
    boolean dropsElements = Device.META.equals(device);
    Tensor source = moves ? moved(self, dropsElements ? Device.META : Device.CPU) : self;
    Tensor converted = source.emptyLike(dtype, layout, null, pinMemory, memoryFormat).copy_(source);
    return device != null && moves ? moved(converted, device) : converted;
  }

  /** Returns the tensor itself if it has this dtype, and otherwise a copy that has. */
  @Op("to")
  @Overload("dtype")
  @Composite
  public static Tensor to(
      @Aliased Tensor self,
      DType dtype,
      @Default("False") boolean nonBlocking,
      @Default("False") boolean copy,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.to(dtype, null, null, null, nonBlocking, copy, memoryFormat);
  }

  /** Returns the tensor itself if it has this device and dtype, and otherwise a copy that has. */
  @Op("to")
  @Overload("device")
  @Composite
  public static Tensor to(
      @Aliased Tensor self,
      Device device,
      DType dtype,
      @Default("False") boolean nonBlocking,
      @Default("False") boolean copy,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.to(dtype, null, device, null, nonBlocking, copy, memoryFormat);
  }

  /** Returns a copy with the dtype and the device of {@code other}. */
  @Op("type_as")
  @Composite
  public static Tensor typeAs(Tensor self, Tensor other) {
    return self.to(other.device(), other.dtype(), false, true);
  }

  /** Copies a constant, as an exported model does before it uses one. */
  @Op("lift_fresh_copy")
  @Composite
  public static Tensor liftFreshCopy(Tensor self) {
    return self.clone();
  }

  /** Sets every element to that of a tensor with no dimensions. */
  @Op("fill_")
  @Overload("Tensor")
  @Composite
  public static Tensor fillInPlace(Tensor self, Tensor value) {
    check(value.dim() == 0, "value is %s, and must have no dimensions", value);
    return self.copy_(value);
  }

  /** Sets every element to zero. */
  @Op("zero_")
  @Composite
  public static Tensor zeroInPlace(Tensor self) {
    return self.fill_(0);
  }

  /** Returns the value of a tensor that has one element. */
  @Op("item")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static Scalar item(Tensor self) {
    return Ops.Internal.localScalarDense(self);
  }

  /** Returns whether a tensor's one element is not zero. */
  @Op("is_nonzero")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static boolean isNonzero(Tensor self) {
    return self.ne(0).item().booleanValue();
  }

  /** The same layout over a copy of the stretch of storage that it spans. */
  private static Tensor moved(Tensor tensor, Device device) {
    if (tensor.device().equals(device)) {
      return tensor;
    }
    long span = Elements.span(tensor);
    return Tensor.over(
        tensor.storage().copyTo(device, span == 0 ? 0 : tensor.storageOffset(), span),
        0,
        tensor.shape(),
        tensor.strides());
  }
}
