package dev.opsmith.program;

import dev.opsmith.Storage;
import dev.opsmith.program.archive.SavedGraph;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.Plan;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A program as plain data. Kryo and its kin copy an object's fields and call none of its methods,
 * so this must be ready before they come. The arrays are the weights' own, and cost no memory.
 */
final class SerializedFields implements Serializable {
  private static final long serialVersionUID = 1;

  private byte[] graph = {};
  private Serializable[] arrays = {};

  /** Why the graph could not be written, which matters only if the program is sent. */
  private @Nullable String fault;

  /** Kryo starts from an empty one. */
  SerializedFields() {}

  SerializedFields(Graph graph, List<Storage> storages) {
    try {
      this.graph = SavedGraph.write(graph, storages);
      this.arrays =
          storages.stream()
              .map(each -> (Serializable) each.asReal().array())
              .toArray(Serializable[]::new);
    } catch (IOException e) {
      this.fault = e.getMessage();
    }
  }

  LinkedProgram open() {
    try {
      if (fault != null) {
        throw new IOException(fault);
      }
      SavedGraph saved = SavedGraph.read(graph);
      Plan plan = LinkedProgram.link(saved.graph(), Map.of(), "the serialized program");
      return new LinkedProgram(
          plan,
          IntStream.range(0, arrays.length)
              .mapToObj(i -> Storage.wrap(saved.blobs().get(i).dtype(), arrays[i]))
              .toList());
    } catch (IOException e) {
      throw new IllegalStateException("cannot read the serialized program: " + e.getMessage(), e);
    }
  }
}
