package dev.opsmith;

import dev.opsmith.refusal.Refusals;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.ArrayPool;
import dev.opsmith.state.BackendFinder;
import dev.opsmith.state.Placeholder;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.Tracked;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The flat array that a tensor and its views share. Kernels read and write it directly: the element
 * at position {@code (i, j)} of a tensor {@code t} is at {@code t.storageOffset() + i * t.stride(0)
 * + j * t.stride(1)}. On the heap that always fits an {@code int}, which the element accessors
 * take; another backend's storage may be longer.
 *
 * <p>The array accessors return the array itself, and throw {@link IllegalArgumentException} if it
 * is of another dtype.
 *
 * <p>Another backend keeps its elements in a subclass, which overrides {@link #copyToCpu} and
 * {@link #copyFromCpu}. The array and element accessors then throw {@link
 * UnsupportedOperationException}.
 */
@SuppressWarnings("exports") // The superclass holds what users are not to see.
public class Storage extends Tracked {
  private final DType dtype;
  private final Backend backend;
  private final @Nullable Object array;
  private final long size;

  Storage(DType dtype, Object array, int size) {
    super(false);
    this.backend = Cpu.INSTANCE;
    this.dtype = dtype;
    this.array = array;
    this.size = size;
  }

  /** Creates a backend's storage of this many elements. */
  protected Storage(Backend backend, DType dtype, long size) {
    super(true);
    this.backend = backend;
    this.dtype = dtype;
    this.array = null;
    this.size = size;
    if (!(backend instanceof Cpu)) {
      BackendFinder.INSTANCE.remember(backend);
    }
  }

  /**
   * Returns room for this many elements on a device.
   *
   * @throws UnsupportedOperationException if no backend has the device
   */
  public static Storage allocate(Device device, DType dtype, long size) {
    Backend backend =
        device.equals(Device.CPU) ? Cpu.INSTANCE : BackendFinder.INSTANCE.find(device);
    return backend.allocate(dtype, Shapes.storageSize(size));
  }

  static Storage onHeap(DType dtype, int size) {
    Object array =
        switch (dtype) {
          case BOOL -> new boolean[size];
          case INT32 -> new int[size];
          case INT64 -> new long[size];
          case FLOAT32 -> ArrayPool.take(size);
          case FLOAT64 -> new double[size];
        };
    return new Storage(dtype, array, size);
  }

  /** Returns the type of the elements. */
  public final DType dtype() {
    return dtype;
  }

  /** Returns the backend whose kernels take this storage. */
  public final Backend backend() {
    return backend;
  }

  /** Returns the number of elements. */
  public final long size() {
    return size;
  }

  /** Returns the elements of a bool storage. */
  public final boolean[] booleans() {
    return (boolean[]) arrayOf(DType.BOOL);
  }

  /** Returns the elements of an int32 storage. */
  public final int[] ints() {
    return (int[]) arrayOf(DType.INT32);
  }

  /** Returns the elements of an int64 storage. */
  public final long[] longs() {
    return (long[]) arrayOf(DType.INT64);
  }

  /** Returns the elements of a float32 storage. */
  public final float[] floats() {
    return (float[]) arrayOf(DType.FLOAT32);
  }

  /** Returns the elements of a float64 storage. */
  public final double[] doubles() {
    return (double[]) arrayOf(DType.FLOAT64);
  }

  /** Returns the elements whatever their dtype, for {@link System#arraycopy}. */
  public final Object array() {
    if (array == null) {
      throw notOnHeap();
    }
    return array;
  }

  /** Fills a CPU storage of this dtype with the elements from an offset on. */
  public void copyToCpu(long offset, Storage target) {
    System.arraycopy(array(), (int) offset, target.array(), 0, (int) target.size);
  }

  /** Overwrites the elements from an offset on with all of a CPU storage of this dtype. */
  public void copyFromCpu(long offset, Storage source) {
    System.arraycopy(source.array(), 0, array(), (int) offset, (int) source.size);
  }

  /** Returns a copy, on any device, of {@code count} elements from an offset on. */
  public final Storage copyTo(Device device, long offset, long count) {
    Objects.checkFromIndexSize(offset, count, size);
    Storage onCpu = this;
    if (array == null || count < size || device.equals(Device.CPU)) {
      onCpu = Cpu.INSTANCE.allocate(dtype, count);
      copyToCpu(offset, onCpu);
    }
    if (device.equals(Device.CPU)) {
      return onCpu;
    }
    Storage copy = allocate(device, dtype, count);
    copy.copyFromCpu(0, onCpu);
    return copy;
  }

  /** Returns a number that grows whenever an operator is about to write to this storage. */
  public final long version() {
    return StorageAccess.version(this);
  }

  /**
   * Advances the {@link #version}. Dispatch does this for every mutable argument of a call. Do it
   * after writing to the elements outside an operator, so that a gradient that needs the old ones
   * is refused.
   */
  public final void markWritten() {
    StorageAccess.setVersion(this, version() + 1);
  }

  /** Returns an element, of any dtype, as a double. */
  public final double getDouble(int offset) {
    return switch (dtype) {
      case FLOAT32 -> ((float[]) array())[offset];
      case FLOAT64 -> ((double[]) array())[offset];
      default -> (double) getLong(offset);
    };
  }

  /** Returns an element, of any dtype, as a long. */
  public final long getLong(int offset) {
    return switch (dtype) {
      case BOOL -> ((boolean[]) array())[offset] ? 1 : 0;
      case INT32 -> ((int[]) array())[offset];
      case INT64 -> ((long[]) array())[offset];
      case FLOAT32, FLOAT64 -> (long) getDouble(offset);
    };
  }

  /** Sets an element, cast as Java casts; anything but zero is true. */
  public final void setDouble(int offset, double value) {
    switch (dtype) {
      case BOOL -> ((boolean[]) array())[offset] = value != 0;
      case INT32 -> ((int[]) array())[offset] = (int) value;
      case INT64 -> ((long[]) array())[offset] = (long) value;
      case FLOAT32 -> ((float[]) array())[offset] = (float) value;
      case FLOAT64 -> ((double[]) array())[offset] = value;
    }
  }

  /** Sets an element, cast as Java casts; anything but zero is true. */
  public final void setLong(int offset, long value) {
    switch (dtype) {
      case BOOL -> ((boolean[]) array())[offset] = value != 0;
      case INT32 -> ((int[]) array())[offset] = (int) value;
      case INT64 -> ((long[]) array())[offset] = value;
      case FLOAT32 -> ((float[]) array())[offset] = (float) value;
      case FLOAT64 -> ((double[]) array())[offset] = (double) value;
    }
  }

  /** Sets an element to one of a storage of any dtype. Code that only moves data needs no more. */
  public final void set(int offset, Storage source, int sourceOffset) {
    if (source.dtype.isFloatingPoint()) {
      setDouble(offset, source.getDouble(sourceOffset));
    } else {
      setLong(offset, source.getLong(sourceOffset));
    }
  }

  private Object arrayOf(DType wanted) {
    if (dtype != wanted) {
      throw Refusals.of("expected " + wanted + " elements, but they are " + dtype);
    }
    return array();
  }

  private UnsupportedOperationException notOnHeap() {
    String advice =
        backend.layout() == Layout.STRIDED
            ? "it must override copyToCpu and copyFromCpu, and to(Device.CPU) then copies them"
            : "use toDense()";
    String fault =
        "the elements are %s's, in a %s and no Java array; %s"
            .formatted(backend.getClass().getSimpleName(), getClass().getSimpleName(), advice);
    return new UnsupportedOperationException(this instanceof Placeholder ? toString() : fault);
  }
}
