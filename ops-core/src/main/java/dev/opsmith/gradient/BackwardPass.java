package dev.opsmith.gradient;

import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.Node.Edge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One pass back through a tensor's history. It is a loop, so the history may be of any depth. */
@SuppressWarnings("try") // The scopes are there to be closed.
public final class BackwardPass implements Node.Pass {
  private static final Comparator<Node> OLDEST_FIRST = Comparator.comparingLong(node -> node.age);

  /** The gradients that each node has been sent so far. */
  private final TreeMap<Node, List<GradientSum>> pending = new TreeMap<>(OLDEST_FIRST);

  /** The edges whose gradients are to be returned. If there are none, the leaves get theirs. */
  private final Set<Edge> targets;

  /** The nodes through which a gradient can reach a target. */
  private final Set<Node> needed = new HashSet<>();

  private final boolean takesShortcuts;
  private final @Nullable FormulaWatch watch;

  private BackwardPass(Set<Edge> targets, @Nullable FormulaWatch watch) {
    this.targets = targets;
    this.takesShortcuts = targets.stream().allMatch(edge -> edge.node() instanceof Leaf);
    this.watch = watch;
  }

  /**
   * Adds to the gradient of each leaf.
   *
   * @param frees whether each node is to let go of its saved tensors once it has run
   */
  public static void accumulate(Tensor root, @Nullable Tensor gradient, boolean frees) {
    Edge edge = History.edgeOf(root);
    if (edge == null) {
      throw new IllegalStateException(
          "backward: this tensor has no history. Call requireGrad() on the inputs before computing it, outside Gradients.disable().");
    }
    if (gradient == null && root.dtype().isComplex()) {
      throw new IllegalArgumentException(
          "backward: a complex tensor is no loss; take real() or abs() of it");
    }
    if (gradient == null ? root.numel() != 1 : !Arrays.equals(gradient.shape(), root.shape())) {
      throw new IllegalArgumentException(
          "backward: a tensor of shape %s needs a gradient of that shape%s"
              .formatted(
                  Arrays.toString(root.shape()),
                  gradient == null ? "" : ", not " + Arrays.toString(gradient.shape())));
    }
    try (Scope scope = GradientMode.disable()) {
      BackwardPass pass = new BackwardPass(Set.of(), null);
      pass.sumAt(edge)
          .add(
              gradient == null
                  ? onesLike(root)
                  : conjugate(gradient.plain().to(root.device(), root.dtype())));
      pass.runToLeaves(frees);
    }
  }

  /**
   * Returns the gradient of a scalar for each input. The pass is recorded unless gradients are
   * disabled.
   */
  public static List<Tensor> gradients(Tensor scalar, List<Tensor> inputs, FormulaWatch watch) {
    if (scalar.numel() != 1 || !scalar.dtype().isFloatingPoint()) {
      throw new IllegalArgumentException(
          "Gradients.of: %s is not one floating-point number. To weight its elements, pass mul(weights).sum() of it."
              .formatted(scalar));
    }
    List<Edge> edges = new ArrayList<>();
    for (Tensor input : inputs) {
      Edge edge = History.edgeOf(input);
      if (edge == null) {
        throw new IllegalArgumentException(
            "Gradients.of: input %s has no history. Call requireGrad() on it before computing the scalar."
                .formatted(edges.size()));
      }
      if (edge.node() instanceof Refusal refusal && refusal.inputs() == null) {
        throw refusal.failure();
      }
      edges.add(edge);
    }
    BackwardPass pass =
        new BackwardPass(Set.copyOf(edges), GradientMode.isEnabled() ? watch : null);
    Edge start = History.edgeOf(scalar);
    if (start != null && !edges.isEmpty()) {
      pass.findNeeded(start.node());
      pass.sumAt(start).add(onesLike(scalar));
    }
    Map<Edge, Tensor> found = pass.runToTargets();
    Set<Edge> returned = new HashSet<>();
    List<Tensor> gradients = new ArrayList<>();
    for (Tensor input : inputs) {
      Edge edge = edges.get(gradients.size());
      Tensor gradient = found.get(edge);
      gradients.add(
          gradient == null
              ? Ops.zeros(input.shape(), input.dtype(), null, input.device())
              : conjugate(returned.add(edge) ? gradient : gradient.clone()));
    }
    return List.copyOf(gradients);
  }

  @Override
  public boolean wants(Edge edge) {
    return targets.isEmpty() || targets.contains(edge) || needed.contains(edge.node());
  }

  @Override
  public GradientSum sumAt(Edge edge) {
    List<GradientSum> outputs = pending.computeIfAbsent(edge.node(), node -> new ArrayList<>());
    while (outputs.size() <= edge.output()) {
      outputs.add(new GradientSum());
    }
    return outputs.get(edge.output());
  }

  @Override
  public boolean takesShortcuts() {
    return takesShortcuts;
  }

  @Override
  public @Nullable FormulaWatch watch() {
    return watch;
  }

  /** Leaves wait until nothing can refuse the pass any more. */
  private void runToLeaves(boolean frees) {
    Map<Node, List<GradientSum>> leaves = new LinkedHashMap<>();
    while (!pending.isEmpty()) {
      Map.Entry<Node, List<GradientSum>> next = pending.pollLastEntry();
      if (next.getKey() instanceof Leaf) {
        leaves.put(next.getKey(), next.getValue());
      } else {
        next.getKey().backward(next.getValue(), this);
        if (frees) {
          next.getKey().free();
        }
      }
    }
    leaves.forEach((leaf, gradients) -> leaf.backward(gradients, this));
  }

  private Map<Edge, Tensor> runToTargets() {
    Map<Edge, Tensor> found = new HashMap<>();
    while (!pending.isEmpty()) {
      Map.Entry<Node, List<GradientSum>> next = pending.pollLastEntry();
      for (int i = 0; i < next.getValue().size(); i++) {
        Edge edge = new Edge(next.getKey(), i);
        GradientSum sum = next.getValue().get(i);
        if (targets.contains(edge) && sum.value() != null) {
          found.put(edge, needed.contains(edge.node()) ? sum.copy() : sum.take());
        }
      }
      if (needed.contains(next.getKey())) {
        next.getKey().backward(next.getValue(), this);
      }
    }
    return found;
  }

  private void findNeeded(Node root) {
    long oldest = targets.stream().mapToLong(edge -> edge.node().age).min().orElseThrow();
    Set<Node> reached = new TreeSet<>(OLDEST_FIRST);
    Deque<Node> open = new ArrayDeque<>(List.of(root));
    while (!open.isEmpty()) {
      Node node = open.pop();
      List<Edge> inputs = node.age > oldest && reached.add(node) ? node.inputs() : null;
      if (inputs != null) {
        inputs.forEach(edge -> open.push(edge.node()));
      }
    }
    for (Node node : reached) {
      List<Edge> inputs = node.inputs();
      if (inputs == null || inputs.stream().anyMatch(this::wants)) {
        needed.add(node);
      }
    }
  }

  private static Tensor onesLike(Tensor root) {
    return Ops.ones(root.shape(), root.dtype(), null, root.device());
  }

  /**
   * Callers see the gradient of a complex tensor as PyTorch gives it, and formulas see the
   * conjugate of that.
   */
  private static Tensor conjugate(Tensor gradient) {
    return gradient.dtype().isComplex() ? gradient.conj() : gradient;
  }
}
