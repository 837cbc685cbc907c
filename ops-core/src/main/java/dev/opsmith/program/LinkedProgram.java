package dev.opsmith.program;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.archive.SavedProgram;
import dev.opsmith.binary.ElementType;
import dev.opsmith.graph.Graph;
import dev.opsmith.graph.Plan;
import dev.opsmith.state.Handles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** A plan with its weights: the part of a program that belongs to one JVM. */
final class LinkedProgram {
  /** Kernels may keep a packed copy of each weight, if the heap is this many times their size. */
  private static final int HEAP_PER_WEIGHT = 3;

  private final Plan plan;
  private final List<Storage> storages;
  private final Set<Storage> own = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Tensor[] weights;

  LinkedProgram(Plan plan, List<Storage> storages) {
    this.plan = plan;
    this.storages = storages;
    this.own.addAll(storages);
    long bytes =
        storages.stream()
            .mapToLong(each -> ElementType.bytesInMemory(each.dtype(), each.size()))
            .sum();
    if (bytes < Runtime.getRuntime().maxMemory() / HEAP_PER_WEIGHT) {
      storages.forEach(Handles::declareConstant);
    }
    this.weights = plan.graph().weightsOver(storages);
  }

  Graph graph() {
    return plan.graph();
  }

  List<Storage> storages() {
    return storages;
  }

  List<Tensor> run(Tensor[] inputs) {
    if (!plan.writesWeights()) {
      return apartFromWeights(plan.run(weights, inputs));
    }
    synchronized (this) {
      return apartFromWeights(plan.run(weights, inputs));
    }
  }

  synchronized void write(OutputStream out) throws IOException {
    SavedProgram.write(plan.graph(), storages, out);
  }

  /** The caller may write to an output, and that must not change the program. */
  private List<Tensor> apartFromWeights(Tensor[] outputs) {
    for (int i = 0; i < outputs.length; i++) {
      outputs[i] =
          own.contains(Handles.state(outputs[i]).storage) ? outputs[i].clone() : outputs[i];
    }
    return List.of(outputs);
  }
}
