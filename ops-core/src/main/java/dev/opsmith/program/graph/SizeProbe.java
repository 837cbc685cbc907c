package dev.opsmith.program.graph;

import dev.opsmith.Gradients;
import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import java.util.List;

/**
 * Runs a trace on examples whose free dimensions are twice as long, to see what changes with them.
 */
final class SizeProbe {
  private final List<Tensor> examples;
  private final int[] freeDims;

  SizeProbe(List<Tensor> examples, int[] freeDims) {
    this.examples = examples;
    this.freeDims = freeDims;
  }

  /** Without history. A detached view would send the example's later calls the slow way. */
  static Tensor copyOf(Tensor example) {
    Scope scope = Gradients.disable();
    try (scope) {
      return example.plain().clone();
    }
  }

  List<Tensor> run(Trace trace) {
    Tensor[] inputs = new Tensor[examples.size()];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = copyOf(examples.get(i));
      for (int dim : freeDims) {
        inputs[i] = Ops.cat(List.of(inputs[i], inputs[i]), dim);
      }
    }
    try {
      return List.of(trace.link().run(trace.graph().weightsOver(trace.storages()), inputs));
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException(
          "the trace would freeze a size that is to be free. At twice the example's, "
              + e.getMessage(),
          e);
    }
  }
}
