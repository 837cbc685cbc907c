package dev.opsmith.gradient;

import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.Node.Edge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One pass back through a tensor's history. It is a loop, so the history may be of any depth. */
public final class BackwardPass {
  /** The gradients that each node has been sent so far, the youngest node first. */
  private final TreeMap<Node, List<GradientSum>> pending =
      new TreeMap<>(Comparator.comparingLong((Node node) -> -node.age));

  private BackwardPass() {}

  @SuppressWarnings("try") // The scope is there to be closed.
  public static void run(Tensor root, @Nullable Tensor gradient) {
    Edge edge = History.edgeOf(root);
    if (edge == null) {
      throw new IllegalStateException(
          "backward: this tensor has no history. Call requireGrad() on the inputs before computing it, outside Gradients.disable().");
    }
    if (gradient == null ? root.numel() != 1 : !Arrays.equals(gradient.shape(), root.shape())) {
      throw new IllegalArgumentException(
          "backward: a tensor of shape %s needs a gradient of that shape%s"
              .formatted(
                  Arrays.toString(root.shape()),
                  gradient == null ? "" : ", not " + Arrays.toString(gradient.shape())));
    }
    try (Scope scope = GradientMode.disable()) {
      BackwardPass pass = new BackwardPass();
      pass.sumAt(edge)
          .add(
              gradient == null
                  ? Ops.ones(root.shape(), root.dtype(), null, root.device())
                  : gradient.plain().to(root.device(), root.dtype()));
      pass.drain();
    }
  }

  /** Leaves wait until nothing can refuse the pass any more. */
  private void drain() {
    Map<Node, List<GradientSum>> leaves = new LinkedHashMap<>();
    while (!pending.isEmpty()) {
      Map.Entry<Node, List<GradientSum>> next = pending.pollFirstEntry();
      if (next.getKey() instanceof Leaf) {
        leaves.put(next.getKey(), next.getValue());
      } else {
        next.getKey().backward(next.getValue(), this::sumAt);
      }
    }
    leaves.forEach((leaf, gradients) -> leaf.backward(gradients, this::sumAt));
  }

  private GradientSum sumAt(Edge edge) {
    List<GradientSum> outputs = pending.computeIfAbsent(edge.node(), node -> new ArrayList<>());
    while (outputs.size() <= edge.output()) {
      outputs.add(new GradientSum());
    }
    return outputs.get(edge.output());
  }
}
