package dev.opsmith.graph;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.List;

/**
 * Runs a trace on examples whose free dimensions are twice as long, to see what changes with them.
 */
final class Rehearsal {
  private final List<Tensor> examples;
  private final int[] freeDims;

  Rehearsal(List<Tensor> examples, int[] freeDims) {
    this.examples = examples;
    this.freeDims = freeDims;
  }

  List<Tensor> run(Tracer.Trace trace) {
    Tensor[] inputs = new Tensor[examples.size()];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = Tracer.copyOf(examples.get(i));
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
