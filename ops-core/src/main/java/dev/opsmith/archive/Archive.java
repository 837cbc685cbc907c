package dev.opsmith.archive;

import dev.opsmith.Storage;
import dev.opsmith.binary.BinaryFiles;
import dev.opsmith.binary.ElementType;
import dev.opsmith.graph.Graph;
import java.io.IOException;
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
    return BinaryFiles.read(
        file,
        in -> {
          ByteBuffer start = BinaryFiles.next(in, SavedProgram.MAGIC.length());
          if (SavedProgram.startsWithMagic(start)) {
            return use.of(new SavedProgram(in.position(0), in.size()));
          } else if (start.get(0) != 'P' || start.get(1) != 'K') {
            throw new IOException(
                "it is neither a .pt2 archive nor a saved program" + BinaryFiles.hintFor(start));
          }
          try (Zip zip = new Zip(file)) {
            return use.of(new Pt2Archive(zip, widensHalves));
          }
        });
  }
}
