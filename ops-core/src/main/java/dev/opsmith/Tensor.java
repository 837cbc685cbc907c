package dev.opsmith;

import dev.opsmith.layout.Shapes;
import dev.opsmith.layout.Walk;
import java.util.Arrays;
import java.util.function.Function;

/**
 * An array of any number of dimensions: a shape and strides over a {@link Storage} on the Java
 * heap. Nothing needs closing.
 *
 * <p>The built-in operators are its methods: {@code weights.multinomial(1)} is {@code
 * Ops.multinomial(weights, 1)}. Many threads may read a tensor; writing to it while another thread
 * uses its storage needs the caller's own synchronization. Tensors are equal only to themselves.
 *
 * <p>A factory throws {@link IllegalArgumentException} if the shape does not fit the values.
 */
public class Tensor extends TensorMethods {
  private final TensorState state;

  private Tensor(TensorState state) {
    this.state = state;
  }

  /** Creates a subclass's view of {@code base}: a write through either shows in both. */
  protected Tensor(Tensor base) {
    this(base.state);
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

  /** Returns a int32 tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor of(int[] values, long... shape) {
    return wrap(values.clone(), shape);
  }

  /** Returns a one-dimensional int64 tensor with a copy of the values. */
  public static Tensor of(long[] values) {
    return wrap(values.clone());
  }

  /** Returns a int64 tensor of this shape with a copy of the values, in row-major order. */
  public static Tensor of(long[] values, long... shape) {
    return wrap(values.clone(), shape);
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
    return filling(new Storage(DType.FLOAT32, values, values.length), shape);
  }

  /** Returns a one-dimensional float64 tensor that shares the array. */
  public static Tensor wrap(double[] values) {
    return wrap(values, values.length);
  }

  /** Returns a float64 tensor of this shape that shares the array, in row-major order. */
  public static Tensor wrap(double[] values, long... shape) {
    return filling(new Storage(DType.FLOAT64, values, values.length), shape);
  }

  /** Returns a one-dimensional int32 tensor that shares the array. */
  public static Tensor wrap(int[] values) {
    return wrap(values, values.length);
  }

  /** Returns a int32 tensor of this shape that shares the array, in row-major order. */
  public static Tensor wrap(int[] values, long... shape) {
    return filling(new Storage(DType.INT32, values, values.length), shape);
  }

  /** Returns a one-dimensional int64 tensor that shares the array. */
  public static Tensor wrap(long[] values) {
    return wrap(values, values.length);
  }

  /** Returns a int64 tensor of this shape that shares the array, in row-major order. */
  public static Tensor wrap(long[] values, long... shape) {
    return filling(new Storage(DType.INT64, values, values.length), shape);
  }

  /** Returns a one-dimensional bool tensor that shares the array. */
  public static Tensor wrap(boolean[] values) {
    return wrap(values, values.length);
  }

  /** Returns a bool tensor of this shape that shares the array, in row-major order. */
  public static Tensor wrap(boolean[] values, long... shape) {
    return filling(new Storage(DType.BOOL, values, values.length), shape);
  }

  /** Returns a new row-major tensor of zeros. */
  public static Tensor zeros(DType dtype, long... shape) {
    return new Tensor(TensorState.zeros(dtype, shape));
  }

  /**
   * Returns a view of a storage. This is how a kernel makes a view; other code has {@link
   * #asStrided}.
   *
   * @throws IllegalArgumentException if a size, a stride or the offset is negative, or an element
   *     would lie outside the storage
   */
  public static Tensor over(Storage storage, long offset, long[] shape, long[] strides) {
    return new Tensor(TensorState.view(storage, offset, shape, strides));
  }

  private static Tensor filling(Storage storage, long[] shape) {
    return new Tensor(TensorState.filling(storage, shape));
  }

  /** Returns the type of the elements. */
  public final DType dtype() {
    return state.storage.dtype();
  }

  /** Returns a copy of the size of each dimension. */
  public final long[] shape() {
    return state.shape.clone();
  }

  /** Returns the number of dimensions. */
  public final int dim() {
    return state.shape.length;
  }

  /** Returns the size of one dimension; -1 is the last. */
  public final long size(int dim) {
    return state.shape[dimension(dim)];
  }

  /** Returns the number of elements. */
  public final long numel() {
    return state.count;
  }

  /** Returns a copy of each dimension's step through the storage, in elements. */
  public final long[] strides() {
    return state.strides.clone();
  }

  /** Returns one dimension's step through the storage; -1 is the last. */
  public final long stride(int dim) {
    return state.strides[dimension(dim)];
  }

  /** Returns where in the storage the first element is. */
  public final long storageOffset() {
    return state.offset;
  }

  /** Returns the storage that this tensor shares with its views. */
  public final Storage storage() {
    return state.storage;
  }

  /** Returns whether the elements lie side by side in row-major order. */
  public final boolean isContiguous() {
    return Shapes.isRowMajor(state.shape, state.strides);
  }

  /**
   * Gives a tensor with no elements this shape, and new storage of zeros. Kernels do this to an
   * empty {@code out}.
   *
   * @throws IllegalArgumentException if the tensor has elements
   */
  public final void resizeEmpty(long... shape) {
    state.resize(shape);
  }

  /** Returns a subclass's view of this tensor: {@code tensor.as(Image::new)}. */
  public final <T extends Tensor> T as(Function<Tensor, T> constructor) {
    return constructor.apply(this);
  }

  /** Returns a view of this tensor whose class is {@code Tensor} itself. */
  public final Tensor plain() {
    return getClass() == Tensor.class ? this : new Tensor(state);
  }

  /** Returns a row-major copy of the elements, cast as Java casts; true is 1. */
  public final float[] toFloatArray() {
    float[] values = new float[TensorState.arrayLength(state.shape)];
    if (!copyIfPacked(DType.FLOAT32, values)) {
      Walk walk = walk();
      for (int i = 0; i < values.length; i++) {
        values[i] = state.storage.floatAt(walk.next());
      }
    }
    return values;
  }

  /** Returns a row-major copy of the elements, cast as Java casts; true is 1. */
  public final double[] toDoubleArray() {
    double[] values = new double[TensorState.arrayLength(state.shape)];
    if (!copyIfPacked(DType.FLOAT64, values)) {
      Walk walk = walk();
      for (int i = 0; i < values.length; i++) {
        values[i] = state.storage.doubleAt(walk.next());
      }
    }
    return values;
  }

  /** Returns a row-major copy of the elements, cast as Java casts; true is 1. */
  public final long[] toLongArray() {
    long[] values = new long[TensorState.arrayLength(state.shape)];
    if (!copyIfPacked(DType.INT64, values)) {
      Walk walk = walk();
      for (int i = 0; i < values.length; i++) {
        values[i] = state.storage.longAt(walk.next());
      }
    }
    return values;
  }

  /** Returns the dtype, the shape and the elements, with the middle of a large tensor left out. */
  @Override
  public String toString() {
    return TensorPrinter.print(getClass().getSimpleName(), state);
  }

  private boolean copyIfPacked(DType dtype, Object target) {
    boolean isPacked = dtype() == dtype && state.count > 0 && isContiguous();
    if (isPacked) {
      System.arraycopy(state.storage.array(), state.offset, target, 0, (int) state.count);
    }
    return isPacked;
  }

  private Walk walk() {
    return new Walk(state.shape, state.strides, state.offset);
  }

  private int dimension(int dim) {
    if (dim < -dim() || dim >= dim()) {
      throw new IllegalArgumentException(
          "shape " + Arrays.toString(state.shape) + " has no dimension " + dim);
    }
    return dim < 0 ? dim + dim() : dim;
  }
}
