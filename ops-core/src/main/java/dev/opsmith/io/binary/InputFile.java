package dev.opsmith.io.binary;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A file that is read once, from its start, into buffers on the heap. */
public final class InputFile implements ReadableByteChannel {
  private final PushbackInputStream in;
  private long left;
  private boolean isOpen = true;

  /** Reads a stream that has this many bytes. */
  public InputFile(InputStream in, long length) {
    this.in = new PushbackInputStream(in, FileKinds.HEAD_BYTES);
    this.left = length;
  }

  static InputFile open(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw new IOException(attributes.isDirectory() ? "it is a folder" : "it is no regular file");
    }
    if (!file.getFileSystem().equals(FileSystems.getDefault())) {
      // A channel into a jar is a copy of the entry, beside the jar or on the heap.
      return new InputFile(Files.newInputStream(file), attributes.size());
    }
    // A save may replace the file at any time, so only the open file knows its length.
    FileChannel channel = FileChannel.open(file);
    return new InputFile(Channels.newInputStream(channel), channel.size());
  }

  /** The number of bytes that have not been read. */
  public long left() {
    return left;
  }

  /** Passes over some bytes, without reading them if the file is on a disk. */
  public void skip(long count) throws IOException {
    in.skipNBytes(count);
    left -= count;
  }

  /** Returns enough of the next bytes to tell what kind of file they start, and leaves them. */
  public byte[] peek() throws IOException {
    byte[] head = in.readNBytes(FileKinds.HEAD_BYTES);
    in.unread(head);
    return head;
  }

  @Override
  public int read(ByteBuffer buffer) throws IOException {
    int count =
        in.read(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
    if (count > 0) {
      buffer.position(buffer.position() + count);
      left -= count;
    }
    return count;
  }

  @Override
  public boolean isOpen() {
    return isOpen;
  }

  @Override
  public void close() throws IOException {
    isOpen = false;
    in.close();
  }
}
