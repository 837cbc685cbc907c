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
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.views.MemoryFormats;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import org.jspecify.annotations.Nullable;

/** Copies and conversions. A number is cast as Java casts it, and anything but zero is true. */
@ParamDoc(name = "dtype", text = "the dtype of the result; null means that of {@code self}")
@ParamDoc(
    name = "layout",
    text =
        "the layout of the result, which cannot differ from that of {@code self}; null"
            + " means the same")
@ParamDoc(name = "device", text = "the device of the result; null means that of {@code self}")
@ParamDoc(
    name = "memoryFormat",
    text =
        "the order of the result's elements in its storage; null or {@code PRESERVE} keeps"
            + " the order of {@code self}")
@ParamDoc(name = "copy", text = "whether to make a copy even if {@code self} needs no conversion")
public final class Copies {
  private Copies() {}

  /**
   * Overwrites the elements of a tensor with those of another. Numbers are converted as a Java cast
   * converts them, and any number but zero becomes true.
   *
   * @param self the tensor to overwrite
   * @param src the values, which are broadcast to the shape of {@code self} and converted to its
   *     dtype
   * @param nonBlocking has no effect; it is there to match PyTorch's schema
   * @return {@code self}
   */
  @Op("copy_")
  public static Tensor copyInPlace(Tensor self, Tensor src, @Default("False") boolean nonBlocking) {
    Elements.copy(CopyShapes.source(self, src), self);
    return self;
  }

  /**
   * Returns the value of a tensor that has exactly one element. It is the same as {@code item},
   * under the name that Core ATen uses.
   *
   * @param self a tensor with one element and any number of dimensions; it must not be complex
   * @return the element, as a boolean, an integer or a floating-point number according to the dtype
   */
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

  /**
   * Copies values into a new tensor with the shape and dtype of another. It gives the result of
   * {@code copy_} without changing {@code self}.
   *
   * @param self the tensor whose shape, dtype and device the result takes; its elements are not
   *     read
   * @param src the values, which are broadcast to the shape of {@code self} and converted to its
   *     dtype
   * @return a new tensor with the shape of {@code self}
   */
  @Op("copy")
  @Composite
  public static Tensor copy(Tensor self, Tensor src, @Default("False") boolean nonBlocking) {
    return self.emptyLike().copy_(src);
  }

  /**
   * Returns a copy of a tensor that has its own storage.
   *
   * @return a new tensor with the shape of {@code self}
   */
  @Op("clone")
  @Composite
  @Tags(Tag.COPY)
  public static Tensor clone(
      Tensor self, @KeywordOnly @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.emptyLike(null, null, null, null, memoryFormat).copy_(self);
  }

  /**
   * Sets every element of a tensor to a number, in place.
   *
   * @param self the tensor to fill
   * @param value the number, which must be within the range of the dtype of {@code self}
   * @return {@code self}
   */
  @Op("fill_")
  @Overload("Scalar")
  @Composite
  public static Tensor fillInPlace(Tensor self, Scalar value) {
    Arguments.fits(value, self.dtype());
    return self.copy_(Tensor.number(value));
  }

  /**
   * Returns a tensor with the shape and dtype of another, in which every element is the same
   * number.
   *
   * @param self the tensor whose shape, dtype and device the result takes; its elements are not
   *     read
   * @param value the number, which must be within the range of the dtype of {@code self}
   * @return a new tensor with the shape of {@code self}
   */
  @Op("fill")
  @Overload("Scalar")
  @Composite
  public static Tensor fill(Tensor self, Scalar value) {
    return self.fullLike(value);
  }

  /**
   * Copies a tensor, and converts it to another dtype, device or memory format if one is given.
   * Unlike {@code to}, it always makes a copy.
   *
   * @return a new tensor with the shape of {@code self}, in {@code dtype} if that is given
   */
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

  /**
   * Converts a tensor to another dtype, device or memory format, and copies it only if necessary.
   * Numbers are converted as a Java cast converts them, and any number but zero becomes true.
   *
   * @return {@code self} if it needs no conversion and {@code copy} is false, and otherwise a
   *     converted copy of the same shape
   */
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

  /**
   * Converts a tensor to another dtype, and copies it only if necessary. Numbers are converted as a
   * Java cast converts them, and any number but zero becomes true.
   *
   * @param dtype the dtype of the result
   * @return {@code self} if it needs no conversion and {@code copy} is false, and otherwise a
   *     converted copy of the same shape
   */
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

  /**
   * Converts a tensor to another device and dtype, and copies it only if necessary. Numbers are
   * converted as a Java cast converts them, and any number but zero becomes true.
   *
   * @param device the device of the result
   * @param dtype the dtype of the result
   * @return {@code self} if it needs no conversion and {@code copy} is false, and otherwise a
   *     converted copy of the same shape
   */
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

  /**
   * Returns a copy of a tensor with the dtype and the device of another. It makes a copy even if
   * those already match.
   *
   * @param other the tensor whose dtype and device the result takes; its shape and elements do not
   *     matter
   * @return a new tensor with the shape of {@code self} and the dtype of {@code other}
   */
  @Op("type_as")
  @Composite
  public static Tensor typeAs(Tensor self, Tensor other) {
    return self.to(other.device(), other.dtype(), false, true);
  }

  /**
   * Copies a constant tensor. An exported model calls this before it uses one of its constants.
   *
   * @param self the constant to copy
   * @return a new tensor with the shape of {@code self}
   */
  @Op("lift_fresh_copy")
  @Composite
  public static Tensor liftFreshCopy(Tensor self) {
    return self.clone();
  }

  /**
   * Sets every element of a tensor to the value of a tensor with no dimensions, in place.
   *
   * @param self the tensor to fill
   * @param value a tensor with no dimensions, whose value is converted to the dtype of {@code self}
   * @return {@code self}
   */
  @Op("fill_")
  @Overload("Tensor")
  @Composite
  public static Tensor fillInPlace(Tensor self, Tensor value) {
    check(value.dim() == 0, "value is %s, and must have no dimensions", value);
    return self.copy_(value);
  }

  /**
   * Sets every element of a tensor to zero, in place.
   *
   * @param self the tensor to fill
   * @return {@code self}
   */
  @Op("zero_")
  @Composite
  public static Tensor zeroInPlace(Tensor self) {
    return self.fill_(0);
  }

  /**
   * Returns the value of a tensor that has exactly one element.
   *
   * @param self a tensor with one element and any number of dimensions; it must not be complex
   * @return the element, as a boolean, an integer or a floating-point number according to the dtype
   */
  @Op("item")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static Scalar item(Tensor self) {
    return Ops.Internal.localScalarDense(self);
  }

  /**
   * Returns whether the only element of a tensor differs from zero.
   *
   * @param self a tensor with one element and any number of dimensions
   * @return false if the element is zero or false, and otherwise true
   */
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
