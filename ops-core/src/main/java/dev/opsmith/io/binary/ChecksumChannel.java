package dev.opsmith.io.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;

/** A channel that keeps the CRC-32 of the bytes that pass, and tells how many do. */
public final class ChecksumChannel implements ReadableByteChannel {
  private final ReadableByteChannel in;
  private final LongConsumer progress;
  private final CRC32 checksum = new CRC32();

  public ChecksumChannel(ReadableByteChannel in, LongConsumer progress) {
    this.in = in;
    this.progress = progress;
  }

  @Override
  public int read(ByteBuffer buffer) throws IOException {
    int start = buffer.position();
    int count = in.read(buffer);
    if (count > 0) {
      checksum.update(buffer.slice(start, count));
      progress.accept(count);
    }
    return count;
  }

  public void verify(long expected, String what) throws IOException {
    if (checksum.getValue() != expected) {
      throw new IOException("it is corrupt: the checksum of " + what + " does not match");
    }
  }

  @Override
  public boolean isOpen() {
    return in.isOpen();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
