package dev.opsmith;

import dev.opsmith.element.HalfBits;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.ArrayPool;
import dev.opsmith.state.BackendFinder;
import dev.opsmith.state.Placeholder;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.Tracked;
import java.lang.reflect.Array;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The flat array of elements that a tensor shares with its views. Kernels read and write it
 * directly. The element at position {@code (i, j)} of a tensor {@code t} is at the offset {@code
 * t.storageOffset() + i * t.stride(0) + j * t.stride(1)}. On the CPU, an offset always fits in an
 * {@code int}, but another backend's storage may be longer.
 *
 * <p>The array accessors, such as {@link #floats}, return the array itself and not a copy. They
 * throw {@link IllegalArgumentException} if the storage has a different dtype. The element
 * accessors, such as {@link #getDouble}, work with any real dtype. For a complex storage, use
 * {@link #getComplex} or {@link #asReal}.
 *
 * <p>Another backend keeps its elements in a subclass that overrides {@link #copyToCpu} and {@link
 * #copyFromCpu}. On such a storage, the array and element accessors throw {@link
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

  /** Creates a storage of {@code size} elements for a backend. The subclass holds the elements. */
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
   * Allocates storage for {@code size} elements on a device.
   *
   * @throws UnsupportedOperationException if no backend has the device, or it does not support the
   *     dtype
   */
  public static Storage allocate(Device device, DType dtype, long size) {
    Backend backend =
        device.equals(Device.CPU) ? Cpu.INSTANCE : BackendFinder.INSTANCE.find(device);
    if (!backend.supports(dtype)) {
      throw new UnsupportedOperationException(
          "the backend %s does not support %s; cast the tensor to a dtype that it does, or override Backend.supports"
              .formatted(backend.getClass().getSimpleName(), dtype));
    }
    return backend.allocate(dtype, device.equals(Device.META) ? size : Shapes.storageSize(size));
  }

  /**
   * Returns a storage that uses the given array, without copying it. For float16 and bfloat16, pass
   * the bits in a {@code short[]}. For a complex dtype, pass an array in which each real part is
   * followed by its imaginary part.
   *
   * @throws IllegalArgumentException if the array's type does not match the dtype
   */
  public static Storage wrap(DType dtype, Object array) {
    if (array.getClass().getComponentType() != dtype.traits.component) {
      throw Refusals.of(
          "%s is stored in a %s[], not in a %s"
              .formatted(dtype, dtype.traits.component, array.getClass().getSimpleName()));
    }
    int length = Array.getLength(array);
    if (length % parts(dtype) != 0) {
      throw Refusals.of(dtype + " takes two values for each element, but there are " + length);
    }
    return new Storage(dtype, array, length / parts(dtype));
  }

  static Storage onHeap(DType dtype, int size) {
    Object array =
        ArrayPool.holds(dtype)
            ? ArrayPool.take(dtype, size)
            : Array.newInstance(
                dtype.traits.component, Shapes.storageSize((long) size * parts(dtype)));
    return new Storage(dtype, array, size);
  }

  /** Returns the type of the elements. */
  public final DType dtype() {
    return dtype;
  }

  /** Returns the backend that this storage belongs to. */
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

  // Released subclasses may have methods called bytes() and shorts(), so these two have longer
  // names.

  /** Returns the elements of an int8 or a uint8 storage. */
  public final byte[] byteElements() {
    return (byte[]) arrayOf(dtype.traits.component == byte.class ? dtype : DType.INT8);
  }

  /** Returns the elements of an int16 storage, or the bits of a float16 or a bfloat16 one. */
  public final short[] shortElements() {
    return (short[]) arrayOf(dtype.traits.component == short.class ? dtype : DType.INT16);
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

  /**
   * Returns the underlying array of a storage of any real dtype, for use with {@link
   * System#arraycopy}.
   */
  public final Object array() {
    if (dtype.isComplex()) {
      throw notReal();
    }
    return heapArray();
  }

  /**
   * Returns a real view of a complex storage, in which each real part is followed by its imaginary
   * part. The view has twice as many elements, and shares this storage's array and {@link
   * #version}. A real storage returns itself.
   */
  public final Storage asReal() {
    return dtype.isComplex() ? twin(dtype.realType()) : this;
  }

  /**
   * Returns a complex view of this storage, which reads each pair of elements as a real and an
   * imaginary part. This is the reverse of {@link #asReal}.
   *
   * @throws IllegalArgumentException unless this is float32 or float64
   */
  public final Storage asComplex() {
    DType complex = dtype.promote(DType.COMPLEX64);
    if (complex.realType() != dtype) {
      throw Refusals.of("the parts of a complex number are float32 or float64, not " + dtype);
    }
    return twin(complex);
  }

  /**
   * Copies elements from this storage, starting at {@code offset}, until {@code target} is full.
   * The target is a CPU storage with the same dtype.
   */
  public void copyToCpu(long offset, Storage target) {
    int parts = parts(dtype);
    System.arraycopy(
        heapArray(), (int) offset * parts, target.heapArray(), 0, (int) target.size * parts);
  }

  /**
   * Copies all the elements of {@code source} into this storage, starting at {@code offset}. The
   * source is a CPU storage with the same dtype.
   */
  public void copyFromCpu(long offset, Storage source) {
    int parts = parts(dtype);
    System.arraycopy(
        source.heapArray(), 0, heapArray(), (int) offset * parts, (int) source.size * parts);
  }

  /**
   * Copies {@code count} elements, starting at {@code offset}, into a new storage on the given
   * device.
   */
  public final Storage copyTo(Device device, long offset, long count) {
    Objects.checkFromIndexSize(offset, count, size);
    if (device.equals(Device.META)) {
      return allocate(device, dtype, count);
    } else if (this instanceof Placeholder) {
      throw notOnHeap();
    }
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
   * Records a write to this storage by increasing its {@link #version}. The dispatcher does this
   * for every mutable argument of a call. Call it yourself after you write to the elements outside
   * an operator. A backward pass that needs the old values then throws instead of computing a wrong
   * gradient.
   */
  public final void markWritten() {
    StorageAccess.setVersion(this, version() + 1);
  }

  /** Returns an element, of any real dtype, as a double. */
  public final double getDouble(int offset) {
    return switch (dtype) {
      case FLOAT32 -> ((float[]) heapArray())[offset];
      case FLOAT64 -> ((double[]) heapArray())[offset];
      case FLOAT16 -> HalfBits.fromFloat16(((short[]) heapArray())[offset]);
      case BFLOAT16 -> HalfBits.fromBfloat16(((short[]) heapArray())[offset]);
      default -> (double) getLong(offset);
    };
  }

  /** Returns an element, of any real dtype, as a long. */
  public final long getLong(int offset) {
    return switch (dtype) {
      case BOOL -> ((boolean[]) heapArray())[offset] ? 1 : 0;
      case UINT8 -> Byte.toUnsignedLong(((byte[]) heapArray())[offset]);
      case INT8 -> ((byte[]) heapArray())[offset];
      case INT16 -> ((short[]) heapArray())[offset];
      case INT32 -> ((int[]) heapArray())[offset];
      case INT64 -> ((long[]) heapArray())[offset];
      case FLOAT16, BFLOAT16, FLOAT32, FLOAT64 -> (long) getDouble(offset);
      case COMPLEX64, COMPLEX128 -> throw notReal();
    };
  }

  /** Returns an element, of any dtype, as a complex number. */
  public final ComplexNumber getComplex(int offset) {
    return new ComplexNumber(part(offset, 0), part(offset, 1));
  }

  /**
   * Sets an element to a double, which is converted to this dtype as by a Java cast. For bool, any
   * value other than zero is true. For float16 and bfloat16, the value is rounded to a float first.
   */
  public final void setDouble(int offset, double value) {
    switch (dtype) {
      case FLOAT32 -> ((float[]) heapArray())[offset] = (float) value;
      case FLOAT64 -> ((double[]) heapArray())[offset] = value;
      case FLOAT16 -> ((short[]) heapArray())[offset] = HalfBits.toFloat16((float) value);
      case BFLOAT16 -> ((short[]) heapArray())[offset] = HalfBits.toBfloat16((float) value);
      case COMPLEX64, COMPLEX128 -> setComplex(offset, new ComplexNumber(value, 0));
      case BOOL -> setLong(offset, value != 0 ? 1 : 0);
      case INT64 -> setLong(offset, (long) value);
      case UINT8, INT8, INT16, INT32 -> setLong(offset, (int) value);
    }
  }

  /**
   * Sets an element to a long, which is converted to this dtype as by a Java cast. For bool, any
   * value other than zero is true.
   */
  public final void setLong(int offset, long value) {
    switch (dtype) {
      case BOOL -> ((boolean[]) heapArray())[offset] = value != 0;
      case UINT8, INT8 -> ((byte[]) heapArray())[offset] = (byte) value;
      case INT16 -> ((short[]) heapArray())[offset] = (short) value;
      case INT32 -> ((int[]) heapArray())[offset] = (int) value;
      case INT64 -> ((long[]) heapArray())[offset] = value;
      case FLOAT16, BFLOAT16, FLOAT32, COMPLEX64 -> setDouble(offset, (float) value);
      case FLOAT64, COMPLEX128 -> setDouble(offset, (double) value);
    }
  }

  /**
   * Sets an element to a complex number. A real dtype keeps only the real part. For bool, the
   * element is true if either part is not zero.
   */
  public final void setComplex(int offset, ComplexNumber value) {
    if (dtype.isComplex()) {
      Storage parts = asReal();
      parts.setDouble(2 * offset, value.real());
      parts.setDouble(2 * offset + 1, value.imag());
    } else {
      setDouble(offset, dtype == DType.BOOL ? value.abs() : value.real());
    }
  }

  /**
   * Copies one element from another storage, and casts it to this storage's dtype. A kernel that
   * only moves data can use this method for every dtype.
   */
  public final void set(int offset, Storage source, int sourceOffset) {
    if (source.dtype == dtype && array instanceof short[] bits) {
      bits[offset] = source.shortElements()[sourceOffset];
    } else if (source.dtype.isFloatingPoint()) {
      setDouble(offset, source.getDouble(sourceOffset));
    } else if (source.dtype.isComplex()) {
      setComplex(offset, source.getComplex(sourceOffset));
    } else {
      setLong(offset, source.getLong(sourceOffset));
    }
  }

  private static int parts(DType dtype) {
    return dtype.isComplex() ? 2 : 1;
  }

  private double part(int offset, int part) {
    return dtype.isComplex()
        ? asReal().getDouble(2 * offset + part)
        : part == 0 ? getDouble(offset) : 0;
  }

  private Storage twin(DType other) {
    Tracked known = StorageAccess.twin(this);
    if (known == null) {
      long count = Math.multiplyExact(size, parts(dtype)) / parts(other);
      known =
          StorageAccess.pair(
              this,
              backend.device().equals(Device.META)
                  ? backend.allocate(other, count)
                  : new Storage(other, heapArray(), (int) count));
    }
    return (Storage) known;
  }

  private Object heapArray() {
    if (array == null) {
      throw notOnHeap();
    }
    return array;
  }

  private IllegalArgumentException notReal() {
    return Refusals.of(
        "there is no such operation on " + dtype + "; take real(), imag() or abs() first");
  }

  private Object arrayOf(DType wanted) {
    if (dtype != wanted) {
      throw Refusals.of("expected " + wanted + " elements, but they are " + dtype);
    }
    return heapArray();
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
