package dev.opsmith.program;

import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.program.archive.SavedGraph;
import dev.opsmith.program.compile.Rewriting;
import dev.opsmith.program.graph.Plan;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program as plain data. Kryo and its kin copy an object's fields and call none of its methods,
 * so this must be ready before they come. The arrays are the weights' own, and cost no memory.
 */
final class SerializedFields implements Serializable {
  private static final long serialVersionUID = 1;

  private byte[] graph = {};

  /**
   * The weights, and then the name of the rewriting. A field for that would keep Kryo from reading
   * what the first release wrote.
   */
  private Serializable[] arrays = {};

  /** Why the graph could not be written, which matters only if the program is sent. */
  private @Nullable String fault;

  /** Kryo starts from an empty one. */
  SerializedFields() {}

  SerializedFields(LinkedProgram program) {
    if (!program.device().equals(Device.CPU)) {
      this.fault = "it is on the device " + program.device() + "; send program.to(Device.CPU)";
      return;
    }
    try {

      this.graph = SavedGraph.write(program.graph(), program.storages());
      this.arrays = arraysOf(program);
    } catch (IOException e) {
      this.fault = e.getMessage();
    }
  }

  /** A fork has the graph of its original, which is slow to write. */
  SerializedFields(SerializedFields original, LinkedProgram fork) {
    this.graph = original.graph;
    this.fault = original.fault;
    if (fault == null) {
      this.arrays = arraysOf(fork);
    }
  }

  private static Serializable[] arraysOf(LinkedProgram program) {
    return Stream.concat(
            program.storages().stream().map(each -> (Serializable) each.asReal().array()),
            Stream.of(program.rewriting().name()))
        .toArray(Serializable[]::new);
  }

  LinkedProgram open() {
    try {
      if (fault != null) {
        throw new IOException(fault);
      }
      SavedGraph saved = SavedGraph.read(graph);
      Plan plan = LinkedProgram.link(saved.graph(), Map.of(), "the serialized program");
      int count = saved.blobs().size();
      return new LinkedProgram(
          plan,
          IntStream.range(0, count)
              .mapToObj(i -> Storage.wrap(saved.blobs().get(i).dtype(), arrays[i]))
              .toList(),
          arrays.length > count ? Rewriting.valueOf((String) arrays[count]) : Rewriting.FULL);
    } catch (IOException e) {
      throw new IllegalStateException("cannot read the serialized program: " + e.getMessage(), e);
    }
  }
}
