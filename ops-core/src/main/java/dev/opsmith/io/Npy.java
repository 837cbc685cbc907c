package dev.opsmith.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.element.ElementType;
import dev.opsmith.io.binary.BinaryFiles;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.io.binary.FileKinds;
import dev.opsmith.io.binary.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * NumPy's format for one array. Nothing is ever unpickled. Small integers are read as int32 unless
 * you pass {@link ReadOption#KEEP_DTYPES}.
 */
public final class Npy {
  private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
  private static final int MOST_HEADER_BYTES = 1 << 16;

  private Npy() {}

  /**
   * Reads versions 1 to 3, in either byte order. A file in Fortran order gives a column-major
   * tensor.
   *
   * @throws IOException with the file's name and the cause, if it is truncated, corrupt or foreign
   */
  public static Tensor read(Path file) throws IOException {
    return read(file, new ReadOption[0]);
  }

  /** Does {@link #read(Path)} with options. */
  public static Tensor read(Path file, ReadOption... options) throws IOException {
    return BinaryFiles.read(file, in -> read(in, options));
  }

  /**
   * Writes a tensor in row-major order. If that fails, a file that was there is as it was.
   *
   * @throws IllegalArgumentException for bfloat16, which NumPy does not have
   */
  public static void write(Path file, Tensor tensor) throws IOException {
    BinaryFiles.write(file, writerOf(tensor));
  }

  static Tensor read(InputFile in, ReadOption... options) throws IOException {
    NpyHeader header = NpyHeader.parse(headerText(in));
    long length = ElementCodec.lengthOf(header.type, header.shape);
    long left = in.left();
    if (left != length) {
      throw new IOException(
          "%s: shape %s takes %s bytes, and there are %s"
              .formatted(
                  left < length ? "it is truncated" : "it is too long",
                  Arrays.toString(header.shape),
                  length,
                  left));
    }
    Storage storage =
        ElementCodec.fill(
                ReadOption.allocate(header.type, length, options), header.type, in, header.order)
            .storage();
    return Tensor.over(storage, 0, header.shape, header.strides());
  }

  /** Checks that NumPy has the tensor's dtype. The writer may be used more than once. */
  static BinaryFiles.Writer writerOf(Tensor tensor) {
    ElementType type = ElementCodec.typeOf(tensor.dtype());
    if (type.npyName.isEmpty()) {
      throw new IllegalArgumentException(
          "NumPy has no "
              + type
              + "; write tensor.to(DType.FLOAT32), which loses nothing, or use Safetensors");
    }
    byte[] header = NpyHeader.text(type, tensor.shape(), MAGIC.length + 4).getBytes(UTF_8);
    ByteBuffer start =
        ByteBuffer.allocate(MAGIC.length + 4 + header.length).order(ByteOrder.LITTLE_ENDIAN);
    start.put(MAGIC).put(new byte[] {1, 0}).putShort((short) header.length).put(header).flip();
    return out -> {
      BinaryFiles.drain(start.duplicate(), out);
      ElementCodec.write(tensor, out);
    };
  }

  private static String headerText(InputFile in) throws IOException {
    byte[] head = in.peek();
    ByteBuffer start = BinaryFiles.next(in, MAGIC.length + 2);
    if (!start.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC))) {
      throw new IOException("it is no .npy file" + FileKinds.hintFor(head));
    }
    int version = Byte.toUnsignedInt(start.get(MAGIC.length));
    if (version < 1 || version > 3) {
      throw new IOException("its version is " + version + ", and this release reads 1 to 3");
    }
    long length =
        version == 1
            ? BinaryFiles.next(in, 2).getChar()
            : Integer.toUnsignedLong(BinaryFiles.next(in, 4).getInt());
    if (length > MOST_HEADER_BYTES) {
      throw new IOException(
          "its header claims " + length + " bytes, and the limit is " + MOST_HEADER_BYTES);
    }
    return new String(BinaryFiles.next(in, (int) length).array(), UTF_8);
  }
}
