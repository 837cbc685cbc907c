package dev.opsmith.binary;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Opens files so that every fault names the file, and no failure leaves half of one. */
public final class BinaryFiles {
  private BinaryFiles() {}

  /** Reads a file's contents. */
  public interface Reader<T> {
    T read(FileChannel in) throws IOException;
  }

  /** Writes a file's contents. */
  public interface Writer {
    void write(WritableByteChannel out) throws IOException;
  }

  public static <T> T read(Path file, Reader<T> reader) throws IOException {
    try (FileChannel in = FileChannel.open(file)) {
      return reader.read(in);
    } catch (FileSystemException e) {
      throw e; // It names the file, and callers catch it by its class.
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** Writes beside the file, and then moves that into its place. */
  public static void write(Path file, Writer writer) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path draft = target.resolveSibling(".opsmith-" + UUID.randomUUID() + ".tmp");
    try {
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        throw new IOException("it is no regular file");
      }
      try (FileChannel out =
          FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        if (Files.exists(target)
            && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        writer.write(out);
        out.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      String reason =
          e instanceof NoSuchFileException
              ? "there is no such folder"
              : e instanceof AccessDeniedException ? "access is denied" : e.getMessage();
      throw new IOException("cannot write " + file + ": " + reason, e);
    } finally {
      if (Files.exists(draft)) {
        Files.delete(draft);
      }
    }
  }

  /** The next bytes, as little-endian. */
  public static ByteBuffer next(ReadableByteChannel in, int count) throws IOException {
    return fill(in, ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN));
  }

  /** What a file that starts with these bytes is likely to be; empty if nothing known. */
  public static String hintFor(ByteBuffer start) {
    if (start.get(0) == 'P' && start.get(1) == 'K') {
      return "; it is a zip archive, as .npz, .pt and .pt2 files are";
    }
    if (start.get(0) == (byte) 0x93 && start.get(1) == 'N') {
      return "; it is a .npy file";
    }
    return start.get(0) == (byte) 0x80 && start.get(1) <= 5
        ? "; it is a pickle, and nothing is ever unpickled"
        : "";
  }

  public static void drain(ByteBuffer buffer, WritableByteChannel out) throws IOException {
    while (buffer.hasRemaining()) {
      out.write(buffer);
    }
  }

  static ByteBuffer fill(ReadableByteChannel in, ByteBuffer buffer) throws IOException {
    while (buffer.hasRemaining()) {
      if (in.read(buffer) < 0) {
        throw new EOFException("it is truncated");
      }
    }
    return buffer.flip();
  }
}
