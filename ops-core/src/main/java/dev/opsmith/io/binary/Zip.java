package dev.opsmith.io.binary;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A zip file whose entries are known to fit in it, and are checked as they are read. */
public final class Zip implements Closeable {

  private static final long FREE_GROWTH_BYTES = 1 << 20;
  private static final int MOST_TEXT_BYTES = 1 << 28;

  private final ZipFile zip;
  private final long length;
  private final long mostGrowth;

  /** Overlapping entries could claim the same bytes many times over. */
  private long claimed;

  private long unpacked;

  /** Opens a file whose entries may together be {@code mostGrowth} times as long as it is. */
  public Zip(Path file, long mostGrowth) throws IOException {
    this.mostGrowth = mostGrowth;
    this.length = Files.size(file);
    try {
      this.zip =
          file.getFileSystem().equals(FileSystems.getDefault())
              ? new ZipFile(file.toFile())
              : copyOf(file);
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new IOException("it is a truncated or corrupt zip archive: " + e.getMessage(), e);
    }
  }

  public List<String> names() throws IOException {
    try {
      return zip.stream().map(ZipEntry::getName).toList();
    } catch (IllegalArgumentException e) {
      throw new IOException("it is a corrupt zip archive: " + e.getMessage(), e);
    }
  }

  /** Finds an entry that is to be read, once its size is known to be credible. */
  public ZipEntry claim(String name) throws IOException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new IOException("it is corrupt: it has no " + name);
    }
    long size = entry.getSize();
    long packed = entry.getCompressedSize();
    if (packed < 0
        || packed > length - claimed
        || size < 0
        || (entry.getMethod() == ZipEntry.STORED && size != packed)) {
      throw new IOException(
          "it is corrupt: " + name + " claims " + size + " bytes, which the file does not have");
    }
    if (size > FREE_GROWTH_BYTES + mostGrowth * length - unpacked) {
      throw new IOException(
          "it would unpack to over "
              + mostGrowth
              + " times its length; store it without compression");
    }
    claimed += packed;
    unpacked += size;
    return entry;
  }

  public byte[] bytes(String name) throws IOException {
    ZipEntry entry = claim(name);
    if (entry.getSize() > MOST_TEXT_BYTES) {
      throw new IOException(
          name + " has " + entry.getSize() + " bytes, and the limit is " + MOST_TEXT_BYTES);
    }
    return read(entry, count -> {}, in -> BinaryFiles.next(in, (int) entry.getSize()).array());
  }

  public interface Contents<T> {
    T read(ReadableByteChannel in) throws IOException;
  }

  /** Runs a reader that takes all of an entry. */
  public <T> T read(ZipEntry entry, LongConsumer progress, Contents<T> contents)
      throws IOException {
    try (ChecksumChannel in =
        new ChecksumChannel(Channels.newChannel(zip.getInputStream(entry)), progress)) {
      T result = contents.read(in);
      // PyTorch can be told to write no checksums.
      if (entry.getCrc() != 0) {
        in.verify(entry.getCrc(), entry.getName());
      }
      return result;
    } catch (ZipException | EOFException e) {
      throw new IOException("it is corrupt, in " + entry.getName() + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** The JDK opens only a file on disk, which one inside a jar is not. */
  private static ZipFile copyOf(Path file) throws IOException {
    Path copy;
    try (InputStream in = Files.newInputStream(file)) {
      copy = BinaryFiles.temporaryCopy(in);
    }
    try {
      return new ZipFile(copy.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
    } catch (IOException e) {
      Files.deleteIfExists(copy);
      throw e;
    }
  }
}
