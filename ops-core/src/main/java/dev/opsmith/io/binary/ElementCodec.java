package dev.opsmith.io.binary;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.element.ElementType;
import dev.opsmith.kernel.Elements;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.TensorAccess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.stream.IntStream;

/** Reads and writes elements as files have them. */
public final class ElementCodec {
  /** Elements pass through a buffer of this size, so a tensor is never in memory twice. */
  private static final int BUFFER_BYTES = 1 << 16;

  private ElementCodec() {}

  public static ElementType typeOf(DType dtype) {
    return ElementType.valueOf(dtype.name());
  }

  /** Returns the dtype that holds these elements unless a reader asks for a wider one. */
  public static DType dtypeOf(ElementType type) {
    return DType.valueOf(type.heldAs().name());
  }

  /** The length of a tensor of this shape in a file, if one storage can hold it. */
  public static long lengthOf(ElementType type, long[] shape) throws IOException {
    try {
      long count = Shapes.storageSize(shape);
      Shapes.storageSize(type.kind == ElementType.Kind.COMPLEX ? 2 * count : count);
      return count * type.bytes;
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Reads the elements of a contiguous tensor, and returns that. Its dtype may be a wider one. */
  public static Tensor fill(
      Tensor target, ElementType type, ReadableByteChannel in, ByteOrder order) throws IOException {
    Storage storage = target.storage();
    int most = (int) Math.min(target.numel(), BUFFER_BYTES / type.bytes);
    ByteBuffer buffer = ByteBuffer.allocate(most * type.bytes).order(order);
    Storage piece =
        dtypeOf(type) == storage.dtype()
            ? storage
            : Storage.allocate(Device.CPU, dtypeOf(type), most);
    for (int done = 0, count;
        (count = (int) Math.min(target.numel() - done, most)) > 0;
        done += count) {
      int at = (int) target.storageOffset() + done;
      BinaryFiles.fill(in, buffer.clear().limit(count * type.bytes));
      decode(type, buffer, piece, piece == storage ? at : 0, count);
      if (piece != storage) {
        Elements.copy(piece, 0, 1, storage, at, 1, count);
      }
    }
    return target;
  }

  /** Writes a tensor in little-endian and row-major order. */
  public static void write(Tensor tensor, WritableByteChannel out) throws IOException {
    Tensor strided = tensor.layout() == Layout.STRIDED ? tensor : tensor.plain().toDense();
    boolean isInPlace =
        strided.hasStorage() && strided.device().equals(Device.CPU) && strided.isContiguous();
    Storage storage =
        (isInPlace ? strided.storage() : TensorAccess.state(strided).copyAs(tensor.dtype()))
            .asReal();
    int bytes = storage.dtype().bytes();
    int parts = tensor.dtype().bytes() / bytes;
    int start = isInPlace ? (int) strided.storageOffset() * parts : 0;
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int done = 0; done < tensor.numel() * parts; ) {
      int count = (int) Math.min(tensor.numel() * parts - done, BUFFER_BYTES / bytes);
      encode(storage, start + done, count, buffer.clear());
      BinaryFiles.drain(buffer.limit(count * bytes), out);
      done += count;
    }
  }

  private static void decode(
      ElementType type, ByteBuffer buffer, Storage storage, int first, int elements)
      throws IOException {
    int parts = storage.dtype().isComplex() ? 2 : 1;
    int at = first * parts;
    int count = elements * parts;
    Object array = storage.asReal().array();
    if (type.heldAs() != type || array instanceof boolean[]) {
      for (int i = at; i < at + count; i++) {
        storage.setLong(i, nextUnsigned(buffer, type.bytes));
      }
    } else if (array instanceof byte[] bytes) {
      buffer.get(bytes, at, count);
    } else if (array instanceof short[] shorts) {
      buffer.asShortBuffer().get(shorts, at, count);
    } else if (array instanceof int[] ints) {
      buffer.asIntBuffer().get(ints, at, count);
    } else if (array instanceof long[] longs) {
      buffer.asLongBuffer().get(longs, at, count);
    } else if (array instanceof float[] floats) {
      buffer.asFloatBuffer().get(floats, at, count);
    } else {
      buffer.asDoubleBuffer().get((double[]) array, at, count);
    }
  }

  private static long nextUnsigned(ByteBuffer buffer, int bytes) throws IOException {
    long value =
        switch (bytes) {
          case Byte.BYTES -> Byte.toUnsignedInt(buffer.get());
          case Short.BYTES -> buffer.getChar();
          case Integer.BYTES -> Integer.toUnsignedLong(buffer.getInt());
          default -> buffer.getLong();
        };
    if (value < 0) {
      throw new IOException(
          "it has the element " + Long.toUnsignedString(value) + ", which int64 does not hold");
    }
    return value;
  }

  private static void encode(Storage storage, int at, int count, ByteBuffer buffer) {
    Object array = storage.array();
    if (array instanceof byte[] bytes) {
      buffer.put(0, bytes, at, count);
    } else if (array instanceof short[] shorts) {
      buffer.asShortBuffer().put(shorts, at, count);
    } else if (array instanceof int[] ints) {
      buffer.asIntBuffer().put(ints, at, count);
    } else if (array instanceof long[] longs) {
      buffer.asLongBuffer().put(longs, at, count);
    } else if (array instanceof float[] floats) {
      buffer.asFloatBuffer().put(floats, at, count);
    } else if (array instanceof double[] doubles) {
      buffer.asDoubleBuffer().put(doubles, at, count);
    } else {
      IntStream.range(0, count).forEach(i -> buffer.put(i, (byte) storage.getLong(at + i)));
    }
  }
}
