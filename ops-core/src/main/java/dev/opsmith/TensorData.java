package dev.opsmith;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.Tensors;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies elements between tensors and Java's nested arrays and NIO buffers. The results never share
 * memory with the arguments.
 *
 * <pre>{@code
 * Tensor matrix = TensorData.fromArray(new float[][] {{1, 2}, {3, 4}});
 * double[][] rows = TensorData.toArray(matrix, double[][].class);
 * }</pre>
 */
public final class TensorData {
  private static final Map<Class<?>, DType> OF_ELEMENTS =
      Map.of(
          boolean.class,
          DType.BOOL,
          byte.class,
          DType.INT8,
          short.class,
          DType.INT16,
          int.class,
          DType.INT32,
          long.class,
          DType.INT64,
          float.class,
          DType.FLOAT32,
          double.class,
          DType.FLOAT64);
  private static final Map<Class<?>, DType> OF_BUFFERS =
      Map.of(
          ByteBuffer.class,
          DType.INT8,
          ShortBuffer.class,
          DType.INT16,
          IntBuffer.class,
          DType.INT32,
          LongBuffer.class,
          DType.INT64,
          FloatBuffer.class,
          DType.FLOAT32,
          DoubleBuffer.class,
          DType.FLOAT64);

  private TensorData() {}

  /**
   * Returns a tensor with the shape and elements of a nested array of {@code boolean}, {@code
   * byte}, {@code short}, {@code int}, {@code long}, {@code float} or {@code double}. Bytes become
   * int8, and shorts int16.
   *
   * @throws IllegalArgumentException for any other type, a null row, or rows of different lengths
   */
  public static Tensor fromArray(Object array) {
    DType dtype = dtypeOf(array.getClass());
    long[] shape = new long[depthOf(array.getClass())];
    Object first = array;
    for (int dim = 0; dim < shape.length && first != null; dim++) {
      shape[dim] = Array.getLength(first);
      first = first instanceof Object[] rows && rows.length > 0 ? rows[0] : null;
    }
    Tensor tensor = Tensor.zeros(dtype, shape);
    copyRows(array, shape, 0, 0, tensor.storage().array(), /* isInward= */ true);
    return tensor;
  }

  /**
   * Returns the elements as a nested array of a given type, converted as by a Java cast.
   *
   * @throws IllegalArgumentException if the type does not have one level for each dimension
   */
  public static <T> T toArray(Tensor tensor, Class<T> type) {
    DType dtype = dtypeOf(type);
    check(
        depthOf(type) == tensor.dim(),
        "%s does not have the dimensions of a %s",
        tensor,
        type.getSimpleName());
    Object flat = flat(tensor, dtype);
    Object array =
        Array.newInstance(
            flat.getClass().getComponentType(),
            Arrays.stream(tensor.shape()).mapToInt(Math::toIntExact).toArray());
    copyRows(array, tensor.shape(), 0, 0, flat, /* isInward= */ false);
    return type.cast(array);
  }

  /** Returns the elements as ints, in row-major order. They are converted as by a Java cast. */
  public static int[] toIntArray(Tensor tensor) {
    return (int[]) flat(tensor, DType.INT32);
  }

  /** Returns the elements as booleans, in row-major order. Any value other than zero is true. */
  public static boolean[] toBooleanArray(Tensor tensor) {
    return (boolean[]) flat(tensor, DType.BOOL);
  }

  /**
   * Reads a tensor from a buffer in row-major order, starting at the buffer's position, and
   * advances the position. The tensor's dtype matches the buffer's element type, so a {@code
   * ByteBuffer} gives int8.
   *
   * @throws IllegalArgumentException for a {@code CharBuffer}, or if too few elements remain
   */
  public static Tensor read(Buffer buffer, long... shape) {
    checkRoom(buffer, Arguments.count(shape));
    Tensor tensor = Tensor.zeros(dtypeOf(buffer), shape);
    transfer(buffer, tensor.storage().array(), /* isInward= */ true);
    return tensor;
  }

  /**
   * Reads a tensor of any dtype from raw bytes, in the buffer's byte order, and advances the
   * buffer's position past them.
   *
   * @throws IllegalArgumentException if too few bytes remain
   */
  public static Tensor readBytes(ByteBuffer bytes, DType dtype, long... shape) {
    long count = Arguments.within(() -> Math.multiplyExact(Arguments.count(shape), dtype.bytes()));
    checkRoom(bytes, count);
    Tensor tensor = Tensor.zeros(dtype == DType.BOOL ? DType.UINT8 : dtype, shape);
    transferBytes(bytes, tensor.storage().asReal().array(), (int) count, /* isInward= */ true);
    return dtype == DType.BOOL ? tensor.to(DType.BOOL) : tensor;
  }

  /**
   * Writes a tensor's elements to a buffer in row-major order, starting at the buffer's position,
   * and advances the position. The elements are cast to the buffer's element type.
   *
   * @throws IllegalArgumentException for a {@code CharBuffer}, or if too little room remains
   */
  public static void write(Tensor tensor, Buffer buffer) {
    checkRoom(buffer, tensor.numel());
    transfer(buffer, flat(tensor, dtypeOf(buffer)), /* isInward= */ false);
  }

  /**
   * Writes the raw bytes of the elements in row-major order, in the buffer's byte order.
   *
   * @throws IllegalArgumentException if too little room remains
   */
  public static void writeBytes(Tensor tensor, ByteBuffer bytes) {
    long count = tensor.numel() * tensor.dtype().bytes();
    checkRoom(bytes, count);
    transferBytes(
        bytes,
        flat(tensor, tensor.dtype() == DType.BOOL ? DType.UINT8 : tensor.dtype()),
        (int) count,
        /* isInward= */ false);
  }

  private static Object flat(Tensor tensor, DType dtype) {
    check(
        dtype.isComplex() || !tensor.dtype().isComplex(),
        "%s is complex; take viewAsReal() first",
        tensor);
    Tensor dense = tensor.layout() == Layout.STRIDED ? tensor : tensor.plain().toDense();
    Tensor copy = Tensor.zeros(dtype, dense.shape());
    Elements.copy(
        dense.device().equals(Device.CPU)
            ? dense
            : Tensors.of(TensorAccess.state(dense).copyTo(Device.CPU)),
        copy);
    return copy.storage().asReal().array();
  }

  /** Takes the number of this array among those of its level. */
  private static void copyRows(
      @Nullable Object array, long[] shape, int dim, int number, Object flat, boolean isInward) {
    if (array == null || Array.getLength(array) != shape[dim]) {
      throw Arguments.refuse(
          "the array starts with shape %s, but a row of dimension %s %s",
          shape, dim, array == null ? "is null" : "has length " + Array.getLength(array));
    }
    int length = (int) shape[dim];
    if (array instanceof Object[] rows) {
      for (int i = 0; i < length; i++) {
        copyRows(rows[i], shape, dim + 1, number * length + i, flat, isInward);
      }
    } else if (isInward) {
      System.arraycopy(array, 0, flat, number * length, length);
    } else {
      System.arraycopy(flat, number * length, array, 0, length);
    }
  }

  private static void transferBytes(ByteBuffer bytes, Object array, int count, boolean isInward) {
    Buffer view =
        array instanceof byte[]
            ? bytes.slice()
            : array instanceof short[]
                ? bytes.asShortBuffer()
                : array instanceof int[]
                    ? bytes.asIntBuffer()
                    : array instanceof long[]
                        ? bytes.asLongBuffer()
                        : array instanceof float[] ? bytes.asFloatBuffer() : bytes.asDoubleBuffer();
    transfer(view, array, isInward);
    bytes.position(bytes.position() + count);
  }

  private static void transfer(Buffer buffer, Object array, boolean isInward) {
    Buffer unused =
        buffer instanceof ByteBuffer bytes
            ? (isInward ? bytes.get((byte[]) array) : bytes.put((byte[]) array))
            : buffer instanceof ShortBuffer shorts
                ? (isInward ? shorts.get((short[]) array) : shorts.put((short[]) array))
                : buffer instanceof IntBuffer ints
                    ? (isInward ? ints.get((int[]) array) : ints.put((int[]) array))
                    : buffer instanceof LongBuffer longs
                        ? (isInward ? longs.get((long[]) array) : longs.put((long[]) array))
                        : buffer instanceof FloatBuffer floats
                            ? (isInward ? floats.get((float[]) array) : floats.put((float[]) array))
                            : isInward
                                ? ((DoubleBuffer) buffer).get((double[]) array)
                                : ((DoubleBuffer) buffer).put((double[]) array);
  }

  private static void checkRoom(Buffer buffer, long count) {
    check(
        count <= buffer.remaining(),
        "the tensor takes %s places of the buffer, but only %s remain",
        count,
        buffer.remaining());
  }

  private static int depthOf(Class<?> type) {
    return type.isArray() ? 1 + depthOf(type.getComponentType()) : 0;
  }

  private static DType dtypeOf(Class<?> type) {
    Class<?> element = type;
    while (element.isArray()) {
      element = element.getComponentType();
    }
    DType dtype = type.isArray() ? OF_ELEMENTS.get(element) : null;
    if (dtype == null) {
      throw Arguments.refuse(
          "a %s is no array of booleans or primitive numbers", type.getSimpleName());
    }
    return dtype;
  }

  private static DType dtypeOf(Buffer buffer) {
    return OF_BUFFERS.entrySet().stream()
        .filter(each -> each.getKey().isInstance(buffer))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(() -> Arguments.refuse("a CharBuffer has no dtype"));
  }
}
