package dev.opsmith.program.archive;

import dev.opsmith.Storage;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.io.json.Json;
import dev.opsmith.program.graph.Graph;
import java.io.IOException;
import java.util.List;

/** All of a saved program but the elements of its weights. */
public record SavedGraph(Graph graph, List<Archive.Blob> blobs) {
  public static SavedGraph read(byte[] text) throws IOException {
    Json json = Json.parse("graph", text);
    try {
      List<Archive.Blob> blobs = GraphJson.blobs(json);
      return new SavedGraph(GraphJson.read(json, blobs), blobs);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IOException("it is corrupt: " + e.getMessage(), e);
    }
  }

  public static byte[] write(Graph graph, List<Storage> storages) throws IOException {
    return GraphJson.write(graph, blobsOf(storages));
  }

  static List<Archive.Blob> blobsOf(List<Storage> storages) {
    return storages.stream()
        .map(each -> new Archive.Blob(ElementCodec.typeOf(each.dtype()), each.size()))
        .toList();
  }
}
