package dev.opsmith.program.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.element.ElementType;
import dev.opsmith.io.binary.BinaryFiles;
import dev.opsmith.io.binary.ChecksumChannel;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.program.graph.Graph;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** Our own format, which docs/programs.md describes. It is written and read in one pass. */
public final class SavedProgram implements Archive {
  static final String MAGIC = "OPSMITH\n";

  /**
   * Version 2 added branches and loops. A program without them is written as version 1, which every
   * release reads.
   */
  private static final int VERSION = 2;

  private static final int START_BYTES = MAGIC.length() + 2 * Integer.BYTES;
  private static final int MOST_GRAPH_BYTES = 1 << 28;

  private final ReadableByteChannel in;
  private final SavedGraph saved;

  /** Reads as far as the weights. */
  public SavedProgram(ReadableByteChannel in, long length) throws IOException {
    this.in = in;
    ChecksumChannel head = new ChecksumChannel(in, count -> {});
    ByteBuffer start = BinaryFiles.next(head, START_BYTES);
    int version = start.getInt(MAGIC.length());
    if (!startsWithMagic(start) || version < 1) {
      throw new IOException("it is no saved program");
    } else if (version > VERSION) {
      throw new IOException(
          "its format is version %s, which is newer than this release's %s; upgrade Opsmith"
              .formatted(version, VERSION));
    }
    long graphBytes = Integer.toUnsignedLong(start.getInt(MAGIC.length() + Integer.BYTES));
    if (graphBytes > Math.min(length, MOST_GRAPH_BYTES)) {
      throw new IOException(
          "it is truncated or corrupt: its graph claims %s bytes of %s, and the limit is %s"
              .formatted(graphBytes, length, MOST_GRAPH_BYTES));
    }
    byte[] text = BinaryFiles.next(head, (int) graphBytes).array();
    head.verify(checksum(), "its graph");
    this.saved = SavedGraph.read(text);
    long expected = lengthOf(text, saved.blobs());
    if (expected != length) {
      throw new IOException(
          "%s: it takes %s bytes, and there are %s"
              .formatted(
                  length < expected ? "it is truncated" : "it is too long", expected, length));
    }
  }

  @Override
  public Graph graph() {
    return saved.graph();
  }

  @Override
  public List<Blob> blobs() {
    return saved.blobs();
  }

  @Override
  public void read(BlobReader reader, LongConsumer progress) throws IOException {
    ChecksumChannel data = new ChecksumChannel(in, progress);
    for (int i = 0; i < blobs().size(); i++) {
      ElementType type = blobs().get(i).type();
      reader.read(i, target -> ElementCodec.fill(target, type, data, ByteOrder.LITTLE_ENDIAN));
    }
    data.verify(checksum(), "its weights");
  }

  /** The number of bytes that {@link #write} writes. */
  public static long lengthOf(Graph graph, List<Storage> storages) throws IOException {
    return lengthOf(SavedGraph.write(graph, storages), SavedGraph.blobsOf(storages));
  }

  public static void write(Graph graph, List<Storage> storages, OutputStream out)
      throws IOException {
    byte[] text = SavedGraph.write(graph, storages);
    if (text.length > MOST_GRAPH_BYTES) {
      throw new IOException(
          "its graph takes " + text.length + " bytes, and the limit is " + MOST_GRAPH_BYTES);
    }
    CheckedOutputStream head = new CheckedOutputStream(out, new CRC32());
    head.write(MAGIC.getBytes(UTF_8));
    head.write(
        littleEndian(
            graph.nodes().stream().allMatch(node -> node.blocks().isEmpty()) ? 1 : VERSION));
    head.write(littleEndian(text.length));
    head.write(text);
    out.write(littleEndian(head.getChecksum().getValue()));
    CheckedOutputStream data = new CheckedOutputStream(out, new CRC32());
    WritableByteChannel channel = Channels.newChannel(data);
    for (Storage storage : storages) {
      Storage onCpu =
          storage.backend() instanceof Cpu
              ? storage
              : storage.copyTo(Device.CPU, 0, storage.size());
      ElementCodec.write(Tensor.over(onCpu, storage.size()), channel);
    }
    out.write(littleEndian(data.getChecksum().getValue()));
  }

  static boolean startsWithMagic(ByteBuffer start) {
    return start.slice(0, MAGIC.length()).equals(UTF_8.encode(MAGIC));
  }

  private long checksum() throws IOException {
    return Integer.toUnsignedLong(BinaryFiles.next(in, Integer.BYTES).getInt());
  }

  private static long lengthOf(byte[] text, List<Blob> blobs) {
    return START_BYTES
        + 2L * Integer.BYTES
        + text.length
        + blobs.stream().mapToLong(Blob::bytes).sum();
  }

  private static byte[] littleEndian(long value) {
    return ByteBuffer.allocate(Integer.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt((int) value)
        .array();
  }
}
