package dev.opsmith;

/**
 * The flat array that a tensor and its views share. Kernels read and write it directly: the element
 * at position {@code (i, j)} of a tensor {@code t} is at {@code t.storageOffset() + i * t.stride(0)
 * + j * t.stride(1)}.
 *
 * <p>The array accessors return the array itself, and throw {@link IllegalArgumentException} if it
 * is of another dtype.
 */
public final class Storage {
  /** The longest array that every JVM can allocate. */
  static final int MAX_SIZE = Integer.MAX_VALUE - 8;

  private final DType dtype;
  private final Object array;
  private final int size;
  private long version;

  Storage(DType dtype, Object array, int size) {
    this.dtype = dtype;
    this.array = array;
    this.size = size;
  }

  static Storage allocate(DType dtype, int size) {
    Object array =
        switch (dtype) {
          case BOOL -> new boolean[size];
          case INT32 -> new int[size];
          case INT64 -> new long[size];
          case FLOAT32 -> new float[size];
          case FLOAT64 -> new double[size];
        };
    return new Storage(dtype, array, size);
  }

  /** Returns the type of the elements. */
  public DType dtype() {
    return dtype;
  }

  Device device() {
    return Device.CPU;
  }

  /** Returns the number of elements. */
  public long size() {
    return size;
  }

  /** Returns the elements of a bool storage. */
  public boolean[] booleans() {
    return (boolean[]) arrayOf(DType.BOOL);
  }

  /** Returns the elements of an int32 storage. */
  public int[] ints() {
    return (int[]) arrayOf(DType.INT32);
  }

  /** Returns the elements of an int64 storage. */
  public long[] longs() {
    return (long[]) arrayOf(DType.INT64);
  }

  /** Returns the elements of a float32 storage. */
  public float[] floats() {
    return (float[]) arrayOf(DType.FLOAT32);
  }

  /** Returns the elements of a float64 storage. */
  public double[] doubles() {
    return (double[]) arrayOf(DType.FLOAT64);
  }

  /** Returns the elements whatever their dtype, for {@link System#arraycopy}. */
  public Object array() {
    return array;
  }

  /** Returns a number that grows whenever an operator is about to write to this storage. */
  public long version() {
    return version;
  }

  /** Advances the {@link #version}. Dispatch does this for every mutable argument of a call. */
  public void markWritten() {
    version++;
  }

  /** Returns an element, of any dtype, as a double. */
  public double getDouble(int offset) {
    return switch (dtype) {
      case FLOAT32 -> ((float[]) array)[offset];
      case FLOAT64 -> ((double[]) array)[offset];
      default -> (double) getLong(offset);
    };
  }

  /** Returns an element, of any dtype, as a long. */
  public long getLong(int offset) {
    return switch (dtype) {
      case BOOL -> ((boolean[]) array)[offset] ? 1 : 0;
      case INT32 -> ((int[]) array)[offset];
      case INT64 -> ((long[]) array)[offset];
      case FLOAT32, FLOAT64 -> (long) getDouble(offset);
    };
  }

  /** Sets an element, cast as Java casts; anything but zero is true. */
  public void setDouble(int offset, double value) {
    switch (dtype) {
      case BOOL -> ((boolean[]) array)[offset] = value != 0;
      case INT32 -> ((int[]) array)[offset] = (int) value;
      case INT64 -> ((long[]) array)[offset] = (long) value;
      case FLOAT32 -> ((float[]) array)[offset] = (float) value;
      case FLOAT64 -> ((double[]) array)[offset] = value;
    }
  }

  /** Sets an element, cast as Java casts; anything but zero is true. */
  public void setLong(int offset, long value) {
    switch (dtype) {
      case BOOL -> ((boolean[]) array)[offset] = value != 0;
      case INT32 -> ((int[]) array)[offset] = (int) value;
      case INT64 -> ((long[]) array)[offset] = value;
      case FLOAT32 -> ((float[]) array)[offset] = (float) value;
      case FLOAT64 -> ((double[]) array)[offset] = (double) value;
    }
  }

  /** Sets an element to one of a storage of any dtype. Code that only moves data needs no more. */
  public void set(int offset, Storage source, int sourceOffset) {
    if (source.dtype.isFloatingPoint()) {
      setDouble(offset, source.getDouble(sourceOffset));
    } else {
      setLong(offset, source.getLong(sourceOffset));
    }
  }

  private Object arrayOf(DType wanted) {
    if (dtype != wanted) {
      throw new IllegalArgumentException("expected " + wanted + " elements, but they are " + dtype);
    }
    return array;
  }
}
