package dev.opsmith.io.binary;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedByInterruptException;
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
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens files so that every fault names the file, and no failure leaves half of one. */
public final class BinaryFiles {
  private BinaryFiles() {}

  /** Reads a file's contents. */
  public interface Reader<T> {
    T read(InputFile in) throws IOException;
  }

  /** Writes a file's contents. */
  public interface Writer {
    void write(WritableByteChannel out) throws IOException;
  }

  /** Reads the contents of a temporary file, which it may also open by itself. */
  public interface CopyReader<T> {
    T read(Path copy, InputFile in) throws IOException;
  }

  public static <T> T read(Path file, Reader<T> reader) throws IOException {
    try (InputFile in = InputFile.open(file)) {
      return reader.read(in);
    } catch (FileSystemException e) {
      throw e; // It names the file, and callers catch it by its class.
    } catch (IOException e) {
      throw failure("cannot read " + file, e.getMessage(), e);
    }
  }

  /** Reads a stream by way of a temporary file. Faults have the stream's name. */
  public static <T> T readCopy(InputStream stream, String name, CopyReader<T> reader)
      throws IOException {
    try {
      Path copy = temporaryCopy(stream);
      try (InputFile in = InputFile.open(copy)) {
        return reader.read(copy, in);
      } finally {
        Files.deleteIfExists(copy);
      }
    } catch (IOException e) {
      throw failure("cannot read " + name, e.getMessage(), e);
    }
  }

  /** Copies a stream to a new file that only this user can read, and that the caller deletes. */
  public static Path temporaryCopy(InputStream stream) throws IOException {
    Path copy;
    try {
      copy = Files.createTempFile("opsmith", ".tmp");
    } catch (IOException e) {
      throw new IOException(
          "it must be copied to a temporary file, and none can be made in "
              + System.getProperty("java.io.tmpdir")
              + "; set java.io.tmpdir to a folder that can be written",
          e);
    }
    try (OutputStream out = Files.newOutputStream(copy)) {
      stream.transferTo(out);
    } catch (IOException | RuntimeException e) {
      Files.delete(copy);
      throw e;
    }
    return copy;
  }

  /** Writes beside the file, and then moves that into its place. */
  public static void write(Path file, Writer writer) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new IOException("cannot write " + file + ": it is no regular file");
    }
    try (TemporaryFile draft = new TemporaryFile(target)) {
      try (FileChannel out =
          FileChannel.open(draft.file(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        if (Files.exists(target)
            && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft.file(), Files.getPosixFilePermissions(target));
        }
        writer.write(out);
        out.force(true);
      }
      Files.move(draft.file(), target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      String reason =
          e instanceof NoSuchFileException
              ? "there is no such folder"
              : e instanceof AccessDeniedException ? "access is denied" : e.getMessage();
      throw failure("cannot write " + file, reason, e);
    }
  }

  /** The exception of an interrupted channel has no message, and a reader may have wrapped it. */
  private static IOException failure(String what, @Nullable String reason, IOException cause) {
    if (Stream.<Throwable>iterate(cause, Objects::nonNull, Throwable::getCause)
        .anyMatch(ClosedByInterruptException.class::isInstance)) {
      IOException interrupted =
          new InterruptedIOException(
              what
                  + ": the thread was interrupted; to try again, clear that with Thread.interrupted()");
      interrupted.initCause(cause);
      return interrupted;
    }
    return new IOException(what + ": " + (reason == null ? cause : reason), cause);
  }

  /** The next bytes, as little-endian. */
  public static ByteBuffer next(ReadableByteChannel in, int count) throws IOException {
    return fill(in, ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN));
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
