package dev.opsmith.program.archive;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.element.ElementType;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.program.graph.Graph;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;

/** A program's file, whose graph has been read and whose weights have not. */
public interface Archive {
  Graph graph();

  /** What the graph's weights view. Their lengths are known to be in the file. */
  List<Blob> blobs();

  /**
   * Hands each blob to a reader in turn, and tells how many bytes it has read since it last told.
   */
  void read(BlobReader reader, LongConsumer progress) throws IOException;

  /** Takes all the elements of the blob that has a number. */
  interface BlobReader {
    void read(int blob, ElementSource elements) throws IOException;
  }

  /** Fills a contiguous tensor, whose dtype may be a wider one, with a blob's next elements. */
  interface ElementSource {
    Tensor fill(Tensor target) throws IOException;
  }

  /** The elements of one storage, as a file has them. */
  record Blob(ElementType type, long size) {
    public long bytes() {
      return size * type.bytes;
    }

    public DType dtype() {
      return ElementCodec.dtypeOf(type);
    }
  }
}
