package dev.opsmith.archive;

import dev.opsmith.Storage;
import dev.opsmith.binary.BinaryFiles;
import dev.opsmith.binary.ElementType;
import dev.opsmith.binary.FileKinds;
import dev.opsmith.binary.Input;
import dev.opsmith.graph.Graph;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;

/** A program's file, whose graph has been read and whose weights have not. */
public interface Archive {
  Graph graph();

  /** What the graph's weights view. Their lengths are known to be in the file. */
  List<Blob> blobs();

  /** Fills a storage for each blob, and tells how many bytes it has read since it last told. */
  void read(List<Storage> storages, LongConsumer progress) throws IOException;

  /** The elements of one storage, as a file has them. */
  record Blob(ElementType type, long size) {
    public long bytes() {
      return size * type.bytes();
    }
  }

  /** What is done with an archive while it is open. */
  interface Use<T> {
    T of(Archive archive) throws IOException;
  }

  /** Opens either kind of file, going by its first bytes. Every IOException names it. */
  static <T> T open(Path file, boolean widensHalves, Use<T> use) throws IOException {
    return BinaryFiles.read(file, in -> read(file, in, widensHalves, use));
  }

  /**
   * Does the same for a stream. A zip is read from its end, and sizes are checked by the length.
   */
  static <T> T open(InputStream stream, String name, boolean widensHalves, Use<T> use)
      throws IOException {
    return BinaryFiles.readCopy(stream, name, (copy, in) -> read(copy, in, widensHalves, use));
  }

  private static <T> T read(Path file, Input in, boolean widensHalves, Use<T> use)
      throws IOException {
    byte[] head = in.peek();
    if (head.length < SavedProgram.MAGIC.length()) {
      throw new IOException("it is truncated");
    } else if (SavedProgram.startsWithMagic(ByteBuffer.wrap(head))) {
      return use.of(new SavedProgram(in, in.left()));
    } else if (head[0] != 'P' || head[1] != 'K') {
      throw new IOException(
          "it is neither a .pt2 archive nor a saved program" + FileKinds.hintFor(head));
    }
    try (Zip zip = new Zip(file)) {
      return use.of(new Pt2Archive(zip, widensHalves));
    }
  }
}
