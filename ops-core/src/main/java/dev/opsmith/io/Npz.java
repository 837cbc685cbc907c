package dev.opsmith.io;

import dev.opsmith.Tensor;
import dev.opsmith.io.binary.BinaryFiles;
import dev.opsmith.io.binary.FileKinds;
import dev.opsmith.io.binary.InputFile;
import dev.opsmith.io.binary.Zip;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * NumPy's format for several named arrays, as {@code numpy.savez} and {@code
 * numpy.savez_compressed} write it. Each array is read and written as by {@link Npy}.
 *
 * <pre>{@code
 * Map<String, Tensor> batch = Npz.read(Path.of("batch.npz"), ReadOption.KEEP_DTYPES);
 * Npz.write(Path.of("scores.npz"), Map.of("scores", scores));
 * }</pre>
 */
public final class Npz {
  private static final String SUFFIX = ".npy";

  /** Deflate cannot do better, and a compressed array of zeros comes close. */
  private static final long MOST_GROWTH = 1032;

  /** With a fixed time, the same tensors give the same bytes. */
  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

  private Npz() {}

  /**
   * Reads every array, in the file's order. NumPy calls those that were saved without a name {@code
   * arr_0}, {@code arr_1} and so on.
   *
   * @throws IOException with the file's name and the cause, if it is truncated, corrupt or foreign
   */
  public static Map<String, Tensor> read(Path file, ReadOption... options) throws IOException {
    return BinaryFiles.read(
        file,
        in -> {
          byte[] head = in.peek();
          if (head.length < 2 || head[0] != 'P' || head[1] != 'K') {
            throw new IOException("it is no .npz file" + FileKinds.hintFor(head));
          }
          try (Zip zip = new Zip(file, MOST_GROWTH)) {
            return readAll(zip, options);
          }
        });
  }

  /**
   * Writes tensors without compression. If that fails, a file that was there is as it was.
   *
   * @throws IllegalArgumentException for bfloat16, which NumPy does not have
   */
  public static void write(Path file, Map<String, ? extends Tensor> tensors) throws IOException {
    write(file, tensors, ZipEntry.STORED);
  }

  /** Writes tensors as {@link #write} does, and compresses them. */
  public static void writeCompressed(Path file, Map<String, ? extends Tensor> tensors)
      throws IOException {
    write(file, tensors, ZipEntry.DEFLATED);
  }

  private static Map<String, Tensor> readAll(Zip zip, ReadOption... options) throws IOException {
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    for (String path : zip.names()) {
      // An archive that a person has packed again may have folders, and macOS's notes on each file.
      if (path.endsWith("/") || path.startsWith("__MACOSX/")) {
        continue;
      }
      if (!path.endsWith(SUFFIX)) {
        throw new IOException("it is a zip archive but no .npz file, because it holds " + path);
      }
      String name = path.substring(0, path.length() - SUFFIX.length());
      if (tensors.containsKey(name)) {
        throw new IOException("it has two arrays called \"" + name + "\"");
      }
      ZipEntry entry = zip.claim(path);
      try {
        tensors.put(
            name,
            zip.read(
                entry,
                count -> {},
                in ->
                    Npy.read(
                        new InputFile(Channels.newInputStream(in), entry.getSize()), options)));
      } catch (IOException e) {
        throw new IOException("in \"" + name + "\": " + e.getMessage(), e);
      }
    }
    return Collections.unmodifiableMap(tensors);
  }

  private static void write(Path file, Map<String, ? extends Tensor> tensors, int method)
      throws IOException {
    Map<String, BinaryFiles.Writer> arrays = new LinkedHashMap<>();
    tensors.forEach((name, tensor) -> arrays.put(name + SUFFIX, Npy.writerOf(tensor)));
    BinaryFiles.write(
        file,
        out -> {
          ZipOutputStream zip =
              new ZipOutputStream(new BufferedOutputStream(Channels.newOutputStream(out)));
          for (Map.Entry<String, BinaryFiles.Writer> array : arrays.entrySet()) {
            ZipEntry entry = new ZipEntry(array.getKey());
            entry.setMethod(method);
            entry.setTimeLocal(ENTRY_TIME);
            if (method == ZipEntry.STORED) {
              measure(array.getValue(), entry);
            }
            zip.putNextEntry(entry);
            array.getValue().write(Channels.newChannel(zip));
          }
          zip.finish();
          zip.flush();
        });
  }

  /** The length and the checksum of an entry that is not compressed come before its bytes. */
  private static void measure(BinaryFiles.Writer array, ZipEntry entry) throws IOException {
    CRC32 checksum = new CRC32();
    entry.setSize(0);
    array.write(
        new WritableByteChannel() {
          @Override
          public int write(ByteBuffer bytes) {
            int count = bytes.remaining();
            checksum.update(bytes);
            entry.setSize(entry.getSize() + count);
            return count;
          }

          @Override
          public boolean isOpen() {
            return true;
          }

          @Override
          public void close() {}
        });
    entry.setCrc(checksum.getValue());
  }
}
