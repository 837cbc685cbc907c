package dev.opsmith.io.binary;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.TensorAccess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Locale;
import java.util.stream.IntStream;

/** How a file stores an element, and the dtype that it is read as. */
public enum ElementType {
  BOOL(1, DType.BOOL),
  INT8(1, DType.INT32),
  UINT8(1, DType.INT32),
  INT16(2, DType.INT32),
  UINT16(2, DType.INT32),
  INT32(4, DType.INT32),
  UINT32(4, DType.INT64),
  INT64(8, DType.INT64),
  UINT64(8, DType.INT64),
  FLOAT16(2, DType.FLOAT32),
  BFLOAT16(2, DType.FLOAT32),
  FLOAT32(4, DType.FLOAT32),
  FLOAT64(8, DType.FLOAT64);

  /** Elements pass through a buffer of this size, so a tensor is never in memory twice. */
  private static final int BUFFER_BYTES = 1 << 16;

  private final int bytes;
  private final DType dtype;

  ElementType(int bytes, DType dtype) {
    this.bytes = bytes;
    this.dtype = dtype;
  }

  public static ElementType of(DType dtype) {
    return valueOf(dtype.name());
  }

  public static long bytesInMemory(DType dtype, long count) {
    return count * of(dtype).bytes;
  }

  public int bytes() {
    return bytes;
  }

  public DType dtype() {
    return dtype;
  }

  public boolean isHalf() {
    return this == FLOAT16 || this == BFLOAT16;
  }

  /** The length of a tensor of this shape in a file, if one storage can hold it. */
  public long lengthOf(long[] shape) throws IOException {
    try {
      return (long) Shapes.storageSize(shape) * bytes;
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Reads elements whose length the caller has checked against the file's. */
  public Storage read(ReadableByteChannel in, ByteOrder order, long length, boolean widensHalves)
      throws IOException {
    if (isHalf() && !widensHalves) {
      throw new IOException(
          "its elements are "
              + name().toLowerCase(Locale.ROOT)
              + "; pass ReadOption.WIDEN_HALVES to read them as float32");
    }
    return fill(Storage.allocate(Device.CPU, dtype, length / bytes), in, order);
  }

  /** Reads as many elements as a storage of this type's dtype has, and returns that. */
  public Storage fill(Storage storage, ReadableByteChannel in, ByteOrder order) throws IOException {
    ByteBuffer buffer =
        ByteBuffer.allocate((int) Math.min(storage.size() * bytes, BUFFER_BYTES)).order(order);
    for (int done = 0; done < storage.size(); ) {
      int count = (int) Math.min(storage.size() - done, BUFFER_BYTES / bytes);
      BinaryFiles.fill(in, buffer.clear().limit(count * bytes));
      decode(buffer, storage, done, count);
      done += count;
    }
    return storage;
  }

  /** Writes a tensor of this type's own dtype, in little-endian and row-major order. */
  public void write(Tensor tensor, WritableByteChannel out) throws IOException {
    Tensor strided = tensor.layout() == Layout.STRIDED ? tensor : tensor.plain().toDense();
    boolean isInPlace =
        strided.hasStorage() && strided.device().equals(Device.CPU) && strided.isContiguous();
    Storage storage = isInPlace ? strided.storage() : TensorAccess.state(strided).copyAs(dtype);
    int start = isInPlace ? (int) strided.storageOffset() : 0;
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int done = 0; done < tensor.numel(); ) {
      int count = (int) Math.min(tensor.numel() - done, BUFFER_BYTES / bytes);
      encode(storage, start + done, count, buffer.clear());
      BinaryFiles.drain(buffer.limit(count * bytes), out);
      done += count;
    }
  }

  private void decode(ByteBuffer buffer, Storage storage, int at, int count) throws IOException {
    switch (this) {
      case INT32 -> buffer.asIntBuffer().get(storage.ints(), at, count);
      case INT64 -> buffer.asLongBuffer().get(storage.longs(), at, count);
      case FLOAT32 -> buffer.asFloatBuffer().get(storage.floats(), at, count);
      case FLOAT64 -> buffer.asDoubleBuffer().get(storage.doubles(), at, count);
      case FLOAT16, BFLOAT16 -> {
        float[] floats = storage.floats();
        for (int i = at; i < at + count; i++) {
          floats[i] =
              this == FLOAT16
                  ? widenHalf(buffer.getShort())
                  : Float.intBitsToFloat(buffer.getShort() << 16);
        }
      }
      default -> {
        for (int i = at; i < at + count; i++) {
          storage.setLong(i, nextWhole(buffer));
        }
      }
    }
  }

  private long nextWhole(ByteBuffer buffer) throws IOException {
    long value =
        switch (this) {
          case INT8 -> buffer.get();
          case INT16 -> buffer.getShort();
          case UINT16 -> buffer.getChar();
          case UINT32 -> Integer.toUnsignedLong(buffer.getInt());
          case UINT64 -> buffer.getLong();
          default -> Byte.toUnsignedInt(buffer.get());
        };
    if (this == UINT64 && value < 0) {
      throw new IOException(
          "it has the element " + Long.toUnsignedString(value) + ", which int64 does not hold");
    }
    return value;
  }

  private void encode(Storage storage, int at, int count, ByteBuffer buffer) {
    switch (dtype) {
      case INT32 -> buffer.asIntBuffer().put(storage.ints(), at, count);
      case INT64 -> buffer.asLongBuffer().put(storage.longs(), at, count);
      case FLOAT32 -> buffer.asFloatBuffer().put(storage.floats(), at, count);
      case FLOAT64 -> buffer.asDoubleBuffer().put(storage.doubles(), at, count);
      case BOOL ->
          IntStream.range(0, count).forEach(i -> buffer.put(i, (byte) storage.getLong(at + i)));
    }
  }

  /** IEEE 754's binary16, which the JDK converts only from version 20 on. */
  private static float widenHalf(short bits) {
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    float size =
        exponent == 0x1f
            ? (fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN)
            : exponent == 0
                ? fraction * 0x1p-24f
                : Math.scalb((float) (fraction | 0x400), exponent - 25);
    return bits < 0 ? -size : size;
  }
}
