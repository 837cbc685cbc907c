package dev.opsmith;

import dev.opsmith.refusal.Refusals;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.NoStorage;
import dev.opsmith.state.ReadListener;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorServices;
import dev.opsmith.state.TensorState;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An array with any number of dimensions, whose elements all have the same {@link DType}.
 *
 * <pre>{@code
 * Tensor x = Tensor.of(new float[] {1, 2, 3, 4}, 2, 2);
 * float[] product = x.mm(x).toFloatArray();
 * }</pre>
 *
 * <p>The built-in operators are methods of this class, so {@code weights.multinomial(1)} is the
 * same as {@code Ops.multinomial(weights, 1)}.
 *
 * <p>A tensor consists of a shape and strides over a {@link Storage}. The storage is on the Java
 * heap unless it belongs to another {@link Backend}. You never need to close a tensor.
 *
 * <p>Many threads may read a tensor at once. If one thread writes to a tensor while another uses
 * its storage, you must synchronize them yourself. A tensor equals only itself, because {@code
 * equals} does not compare elements.
 *
 * <p>The static factory methods throw {@link IllegalArgumentException} if the shape does not match
 * the number of values.
 */
public class Tensor extends TensorMethods {
  private Tensor(TensorState state) {
    super(state);
  }

  /**
   * Creates an instance of a subclass as a view of {@code base}. A write to either tensor is
   * visible in the other.
   */
  protected Tensor(Tensor base) {
    super(base.state());
  }

  /**
   * Creates an instance of a subclass that has a dtype and a shape, but no storage. The subclass's
   * {@code @Intercept} methods must compute the results of calls on it. A call that reaches a
   * kernel throws.
   */
  protected Tensor(DType dtype, long... shape) {
    super(TensorState.filling(new NoStorage("", Cpu.INSTANCE, dtype, Shapes.count(shape)), shape));
    String name = getClass().getName();
    state().storage =
        new NoStorage(
            "a " + name + " has no storage; answer the call in an @Intercept method of that class",
            Cpu.INSTANCE,
            dtype,
            numel());
  }

  /** Returns a one-dimensional float32 tensor with a copy of the values. */
  public static Tensor of(float[] values) {
    return wrap(values.clone());
  }

  /** Returns a float32 tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor of(float[] values, long... shape) {
    return wrap(values.clone(), shape);
  }

  /** Returns a one-dimensional float64 tensor with a copy of the values. */
  public static Tensor of(double[] values) {
    return wrap(values.clone());
  }

  /** Returns a float64 tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor of(double[] values, long... shape) {
    return wrap(values.clone(), shape);
  }

  /** Returns a one-dimensional int32 tensor with a copy of the values. */
  public static Tensor of(int[] values) {
    return wrap(values.clone());
  }

  /** Returns an int32 tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor of(int[] values, long... shape) {
    return wrap(values.clone(), shape);
  }

  /** Returns a one-dimensional int64 tensor with a copy of the values. */
  public static Tensor of(long[] values) {
    return wrap(values.clone());
  }

  /** Returns an int64 tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor of(long[] values, long... shape) {
    return wrap(values.clone(), shape);
  }

  /** Returns a one-dimensional int8 tensor with a copy of the values. */
  public static Tensor of(byte[] values) {
    return of(values, values.length);
  }

  /** Returns an int8 tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor of(byte[] values, long... shape) {
    return over(Storage.wrap(DType.INT8, values.clone()), shape);
  }

  /**
   * Returns a one-dimensional uint8 tensor with a copy of the values. The bytes are read as
   * unsigned, so -1 becomes 255.
   */
  public static Tensor ofUnsigned(byte[] values) {
    return ofUnsigned(values, values.length);
  }

  /** Returns a uint8 tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor ofUnsigned(byte[] values, long... shape) {
    return over(Storage.wrap(DType.UINT8, values.clone()), shape);
  }

  /** Returns a one-dimensional int16 tensor with a copy of the values. */
  public static Tensor of(short[] values) {
    return of(values, values.length);
  }

  /** Returns an int16 tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor of(short[] values, long... shape) {
    return over(Storage.wrap(DType.INT16, values.clone()), shape);
  }

  /** Returns a one-dimensional bool tensor with a copy of the values. */
  public static Tensor of(boolean[] values) {
    return wrap(values.clone());
  }

  /** Returns a bool tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor of(boolean[] values, long... shape) {
    return wrap(values.clone(), shape);
  }

  /** Returns a one-dimensional float32 tensor that shares the array. */
  public static Tensor wrap(float[] values) {
    return wrap(values, values.length);
  }

  /** Returns a float32 tensor of this shape that shares the array, in row-major order. */
  public static Tensor wrap(float[] values, long... shape) {
    return over(new Storage(DType.FLOAT32, values, values.length), shape);
  }

  /** Returns a one-dimensional float64 tensor that shares the array. */
  public static Tensor wrap(double[] values) {
    return wrap(values, values.length);
  }

  /** Returns a float64 tensor of this shape that shares the array, in row-major order. */
  public static Tensor wrap(double[] values, long... shape) {
    return over(new Storage(DType.FLOAT64, values, values.length), shape);
  }

  /** Returns a one-dimensional int32 tensor that shares the array. */
  public static Tensor wrap(int[] values) {
    return wrap(values, values.length);
  }

  /** Returns an int32 tensor of this shape that shares the array, in row-major order. */
  public static Tensor wrap(int[] values, long... shape) {
    return over(new Storage(DType.INT32, values, values.length), shape);
  }

  /** Returns a one-dimensional int64 tensor that shares the array. */
  public static Tensor wrap(long[] values) {
    return wrap(values, values.length);
  }

  /** Returns an int64 tensor of this shape that shares the array, in row-major order. */
  public static Tensor wrap(long[] values, long... shape) {
    return over(new Storage(DType.INT64, values, values.length), shape);
  }

  /** Returns a one-dimensional bool tensor that shares the array. */
  public static Tensor wrap(boolean[] values) {
    return wrap(values, values.length);
  }

  /** Returns a bool tensor of this shape that shares the array, in row-major order. */
  public static Tensor wrap(boolean[] values, long... shape) {
    return over(new Storage(DType.BOOL, values, values.length), shape);
  }

  /**
   * Returns a tensor with no dimensions that takes part in type promotion as a Python number does.
   * For example, adding {@code number(0.5)} to a float32 tensor or to an integer tensor gives
   * float32.
   */
  public static Tensor number(Number value) {
    Scalar scalar = Scalar.of(value);
    Tensor number = zeros(scalar.dtype());
    if (scalar.dtype().isFloatingPoint()) {
      number.storage().setDouble(0, scalar.doubleValue());
    } else {
      number.storage().setLong(0, scalar.longValue());
    }
    number.state().isNumber = true;
    return number;
  }

  /** Returns a new row-major tensor of zeros. */
  public static Tensor zeros(DType dtype, long... shape) {
    return over(Storage.onHeap(dtype, Shapes.storageSize(shape)), shape);
  }

  /**
   * Returns a view of a storage with the given offset, shape and strides. Kernels use this method
   * to create views. Other code should call {@link #asStrided}.
   *
   * @throws IllegalArgumentException if a size, a stride or the offset is negative, or an element
   *     would lie outside the storage
   */
  public static Tensor over(Storage storage, long offset, long[] shape, long[] strides) {
    if (storage instanceof NoStorage || storage.backend().layout() != Layout.STRIDED) {
      throw new UnsupportedOperationException(
          storage instanceof NoStorage
              ? storage.toString()
              : "there is no kernel for "
                  + storage.backend().getClass().getSimpleName()
                  + ", whose tensors have no strides to view; use toDense()");
    }
    return new Tensor(TensorState.view(storage, offset, shape, strides));
  }

  /**
   * Returns a tensor of this shape that covers a whole storage. If the storage is strided, the
   * elements are in row-major order.
   *
   * @throws IllegalArgumentException if the shape and the storage have different numbers of
   *     elements
   */
  public static Tensor over(Storage storage, long... shape) {
    return new Tensor(TensorState.filling(storage, shape));
  }

  /** Returns the type of the elements. */
  public final DType dtype() {
    return state().storage.dtype();
  }

  /** Returns the device that the elements are on. */
  public final Device device() {
    return state().storage.backend().device();
  }

  /** Returns how the elements are stored. */
  public final Layout layout() {
    return state().storage.backend().layout();
  }

  /** Returns a copy of the size of each dimension. */
  public final long[] shape() {
    return sizes(ReadListener.EVERY_DIMENSION).shape.clone();
  }

  /** Returns the number of dimensions. */
  public final int dim() {
    return state().shape.length;
  }

  /** Returns the size of one dimension; -1 is the last. */
  public final long size(int dim) {
    int at = dimension(dim);
    return sizes(at).shape[at];
  }

  /** Returns the number of elements. */
  public final long numel() {
    return sizes(ReadListener.EVERY_DIMENSION).count;
  }

  /**
   * Returns a copy of the strides. A dimension's stride is the distance in the storage, in
   * elements, from one position to the next.
   */
  public final long[] strides() {
    return sizes(ReadListener.EVERY_DIMENSION).strides.clone();
  }

  /** Returns the stride of one dimension; -1 is the last. */
  public final long stride(int dim) {
    return sizes(ReadListener.EVERY_DIMENSION).strides[dimension(dim)];
  }

  /** Returns where in the storage the first element is. */
  public final long storageOffset() {
    return state().offset;
  }

  /** Returns the storage that this tensor shares with its views. */
  public final Storage storage() {
    return elements("storage").storage;
  }

  /**
   * Returns whether this tensor has a storage. An instance of a subclass may have none. A Meta
   * tensor does have one, although it contains no elements.
   */
  public final boolean hasStorage() {
    return !(state().storage instanceof NoStorage);
  }

  /**
   * Returns whether this tensor came from {@link #number}. This is false for views and copies of
   * such a tensor.
   */
  public final boolean isNumber() {
    return state().isNumber;
  }

  /** Returns whether the elements are adjacent in the storage, and in row-major order. */
  public final boolean isContiguous() {
    return Shapes.isRowMajor(state().shape, state().strides);
  }

  /**
   * Wraps this tensor in a subclass by passing it to a constructor, as in {@code
   * tensor.as(Image::new)}.
   */
  public final <T extends Tensor> T as(Function<Tensor, T> constructor) {
    return constructor.apply(this);
  }

  /** Returns a view of this tensor whose class is {@code Tensor} itself. */
  public final Tensor plain() {
    return getClass() == Tensor.class ? this : new Tensor(state());
  }

  /**
   * Converts the result of an operator to this tensor's class. Opsmith calls this method when this
   * tensor is an argument that determines the result's class. By default, it returns a shallow copy
   * of this object with the result's data, so no constructor runs. Override it to merge the fields
   * of several arguments, or return {@code result} to leave it a plain tensor.
   *
   * @param result the operator's result, as a plain tensor
   */
  @Override
  protected Tensor adopt(Tensor result, Call call) {
    return TensorAccess.withState(this, result.state());
  }

  /** Returns the tensor itself if it is on this device, and otherwise a copy on the device. */
  public final Tensor to(Device device) {
    return to(device, dtype());
  }

  /**
   * Makes this tensor a leaf, which is a tensor whose gradient you want, and returns it. The tensor
   * may be a view. If it already has a history, that history is discarded.
   *
   * @throws IllegalArgumentException if its dtype is not a real floating-point one, or it has no
   *     storage
   */
  public final Tensor requireGrad() {
    if (!dtype().isFloatingPoint()) {
      throw new IllegalArgumentException(
          "requireGrad: only real floating-point tensors have gradients, not " + dtype());
    }
    if (!hasStorage()) {
      throw new IllegalArgumentException(
          "requireGrad: a "
              + getClass().getName()
              + " has no storage; mark the tensors that it holds");
    }
    TensorServices.INSTANCE.requireGrad(this);
    return this;
  }

  /**
   * Returns whether this tensor is a leaf, or was computed from one while gradients were recorded.
   */
  public final boolean requiresGrad() {
    return !TensorAccess.isPlain(this) && TensorServices.INSTANCE.requiresGrad(this);
  }

  /**
   * Computes the gradients of this one-element tensor, by calling {@link #backward(Tensor)} with a
   * gradient of 1.
   */
  public final void backward() {
    TensorServices.INSTANCE.backward(this, null);
  }

  /**
   * Runs the backward pass, which adds to the {@link #grad} of each leaf that this tensor was
   * computed from. If this method throws, no leaf has changed.
   *
   * @param gradient the gradient of the loss with respect to this tensor
   * @throws UnsupportedOperationException if an operator between this tensor and a leaf has no
   *     derivative formula
   * @throws IllegalStateException if this tensor has no history, or a tensor that was saved for a
   *     formula has since been changed
   */
  public final void backward(Tensor gradient) {
    TensorServices.INSTANCE.backward(this, Objects.requireNonNull(gradient));
  }

  /**
   * Returns the gradient that has been accumulated for this leaf. Returns null if there is none
   * yet, or if this tensor is not a leaf.
   */
  public final @Nullable Tensor grad() {
    return TensorServices.INSTANCE.grad(this);
  }

  /** Discards this leaf's {@link #grad}. */
  public final void clearGrad() {
    TensorServices.INSTANCE.clearGrad(this);
  }

  /**
   * Returns a copy of the elements as floats, in row-major order. They are converted as by a Java
   * cast, and true becomes 1.
   */
  public final float[] toFloatArray() {
    return dense("toFloatArray").copyAs(DType.FLOAT32).floats();
  }

  /**
   * Returns a copy of the elements as doubles, in row-major order. They are converted as by a Java
   * cast, and true becomes 1.
   */
  public final double[] toDoubleArray() {
    return dense("toDoubleArray").copyAs(DType.FLOAT64).doubles();
  }

  /**
   * Returns a copy of the elements as longs, in row-major order. They are converted as by a Java
   * cast, and true becomes 1.
   */
  public final long[] toLongArray() {
    return dense("toLongArray").copyAs(DType.INT64).longs();
  }

  /**
   * Returns the value of a tensor that has one element.
   *
   * @throws IllegalArgumentException if the tensor does not have exactly one element
   */
  @Override
  public final Scalar item() {
    return TensorServices.INSTANCE.item(this);
  }

  /**
   * Returns the element at a position as a double. Pass one index for each dimension; -1 is the
   * last index.
   */
  public final double getDouble(long... position) {
    long offset = elements("getDouble").offsetOf(position);
    return isOnHeap()
        ? storage().getDouble((int) offset)
        : storage().copyTo(Device.CPU, offset, 1).getDouble(0);
  }

  /**
   * Returns the element at a position as a long. Pass one index for each dimension; -1 is the last
   * index.
   */
  public final long getLong(long... position) {
    long offset = elements("getLong").offsetOf(position);
    return isOnHeap()
        ? storage().getLong((int) offset)
        : storage().copyTo(Device.CPU, offset, 1).getLong(0);
  }

  /** Returns the element at a position as a complex number. The tensor may have any dtype. */
  public final ComplexNumber getComplex(long... position) {
    return storage().copyTo(Device.CPU, elements("getComplex").offsetOf(position), 1).getComplex(0);
  }

  /**
   * Sets the element at a position, and returns this tensor. Pass one index for each dimension; -1
   * is the last index.
   */
  public final Tensor set(Number value, long... position) {
    state().offsetOf(position); // Refuses a position that would name more than one element.
    Indexing.put(this, number(value), Index.at(position));
    return this;
  }

  /** Returns the view at a position in the leading dimensions: {@code matrix.get(2)} is a row. */
  public final Tensor get(long... position) {
    return Indexing.get(this, Index.at(position));
  }

  /**
   * Indexes the leading dimensions with masks or tensors of positions, and returns a copy of the
   * selected elements.
   */
  public final Tensor get(Tensor first, Tensor... more) {
    return Indexing.get(this, Index.of(first, more));
  }

  /**
   * Returns the selected elements, like Python's {@code tensor[...]}. If you pass only positions
   * and slices, the result is a view. If any index is a mask or a tensor of positions, the result
   * is a copy.
   */
  public final Tensor get(Index first, Index... more) {
    return Indexing.get(this, Index.list(first, more));
  }

  /**
   * Assigns values to the selected elements, like Python's {@code tensor[...] = values}, and
   * returns this tensor.
   */
  public final Tensor set(Tensor values, Index first, Index... more) {
    Indexing.put(this, values, Index.list(first, more));
    return this;
  }

  /**
   * Assigns one value to all the selected elements, like Python's {@code tensor[...] = value}, and
   * returns this tensor.
   */
  public final Tensor set(Number value, Index first, Index... more) {
    return set(number(value), first, more);
  }

  /** Calls {@link #add(Tensor)}. This name lets Kotlin code write {@code a + b}. */
  public Tensor plus(Tensor other) {
    return add(other);
  }

  /** Calls {@link #add(Number)}. This name lets Kotlin code write {@code a + b}. */
  public Tensor plus(Number other) {
    return add(other);
  }

  /** Calls {@link #sub(Tensor)}. This name lets Kotlin code write {@code a - b}. */
  public Tensor minus(Tensor other) {
    return sub(other);
  }

  /** Calls {@link #sub(Number)}. This name lets Kotlin code write {@code a - b}. */
  public Tensor minus(Number other) {
    return sub(other);
  }

  /** Calls {@link #mul(Tensor)}. This name lets Kotlin code write {@code a * b}. */
  public Tensor times(Tensor other) {
    return mul(other);
  }

  /** Calls {@link #mul(Number)}. This name lets Kotlin code write {@code a * b}. */
  public Tensor times(Number other) {
    return mul(other);
  }

  /** Calls {@link #neg()}. This name lets Kotlin code write {@code -a}. */
  public Tensor unaryMinus() {
    return neg();
  }

  /** Returns the dtype, the shape and the elements, with the middle of a large tensor left out. */
  @Override
  public String toString() {
    return TensorPrinter.print(getClass().getSimpleName(), state());
  }

  private int dimension(int dim) {
    if (dim < -dim() || dim >= dim()) {
      throw Refusals.of("shape " + Arrays.toString(state().shape) + " has no dimension " + dim);
    }
    return dim < 0 ? dim + dim() : dim;
  }

  private TensorState state() {
    return TensorAccess.state(this);
  }

  private TensorState sizes(int dim) {
    TensorState state = state();
    if (state.readListener != null) {
      state.readListener.readsSize(dim);
    }
    return state;
  }

  private TensorState elements(String method) {
    TensorState state = state();
    if (state.readListener != null) {
      state.readListener.readsElements(method);
    }
    return state;
  }

  private TensorState dense(String method) {
    if (dtype().isComplex()) {
      throw Refusals.of(
          method + ": the tensor is " + dtype() + "; take real(), imag() or viewAsReal() first");
    }
    return layout() == Layout.STRIDED ? elements(method) : plain().toDense().state();
  }

  private boolean isOnHeap() {
    return storage().getClass() == Storage.class;
  }
}
