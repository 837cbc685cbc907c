package dev.opsmith.program.archive;

import static java.util.Objects.requireNonNull;

import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.Node;
import dev.opsmith.program.graph.Operand;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes the ways in which PyTorch writes a linear layer or an embedding, before and after it
 * has decomposed them.
 */
public final class Pt2Layers {
  /**
   * A call that applies a layer.
   *
   * @param isTransposed whether the weight has a column for each output, and not a row
   * @param input the indices of an embedding
   */
  public record Layer(
      Graph.Weight weight,
      boolean isTransposed,
      boolean isEmbedding,
      Operand input,
      Operand bias) {}

  /** A matrix among the weights, or its transpose. */
  private record Matrix(Graph.Weight weight, boolean isTransposed) {}

  private static final Operand SWAP =
      new Operand.Items(List.of(new Operand.Constant(1L), new Operand.Constant(0L)));

  private final Map<Operand, Matrix> matrices = new HashMap<>();
  private final Map<Operand, List<Long>> shapes = new HashMap<>();
  private final Set<Node.Call> transpositions = new HashSet<>();

  /** Takes a linked graph, whose calls leave out the arguments that have their defaults. */
  public Pt2Layers(Graph graph) {
    for (Graph.Weight weight : graph.weights()) {
      shapes.put(new Operand.Value(weight.name()), weight.shape());
      if (weight.shape().size() == 2) {
        matrices.put(new Operand.Value(weight.name()), new Matrix(weight, false));
      }
    }
    for (Node node : Node.withNested(graph.nodes()).toList()) {
      if (node instanceof Node.Call call
          && transposes(call)
          && matrices.containsKey(argument(call, "self"))
          && call.makes().count() == 1) {
        Matrix matrix = requireNonNull(matrices.get(argument(call, "self")));
        matrices.put(call.results().get(0), new Matrix(matrix.weight(), !matrix.isTransposed()));
        transpositions.add(call);
      }
    }
  }

  /** Returns whether a call does nothing but transpose a weight. */
  public boolean isTransposition(Node.Call call) {
    return transpositions.contains(call);
  }

  /** Returns null for a call that is no layer. */
  public @Nullable Layer of(Node.Call call) {
    return switch (call.operator()) {
      case "aten::embedding" -> layer(call, "weight", false, "indices", "");
      case "aten::linear" -> layer(call, "weight", false, "input", "bias");
      case "aten::mm" -> layer(call, "mat2", true, "self", "");
      case "aten::matmul" -> layer(call, "other", true, "self", "");
      case "aten::addmm" ->
          call.arguments().size() == 3 ? layer(call, "mat2", true, "mat1", "self") : null;
      default -> null;
    };
  }

  private @Nullable Layer layer(
      Node.Call call, String weight, boolean takesColumns, String input, String bias) {
    Matrix matrix = matrices.get(argument(call, weight));
    if (matrix == null) {
      return null;
    }
    boolean isTransposed = matrix.isTransposed() != takesColumns;
    Operand added = argument(call, bias);
    boolean hasPlainBias =
        added.equals(Operand.NONE)
            || List.of(matrix.weight().shape().get(isTransposed ? 1 : 0)).equals(shapes.get(added));
    return hasPlainBias
        ? new Layer(
            matrix.weight(), isTransposed, input.equals("indices"), argument(call, input), added)
        : null;
  }

  /** Returns the call that transposes a matrix. */
  public static Node.Call transposition(Operand matrix, Operand result) {
    return new Node.Call("aten::t", Map.of("self", matrix), List.of(result), true);
  }

  /** Returns the call that counts from zero. */
  public static Node.Call counting(long end, Operand result) {
    return new Node.Call(
        "aten::arange", Map.of("end", new Operand.Constant(end)), List.of(result), true);
  }

  private static boolean transposes(Node.Call call) {
    return switch (call.operator()) {
      case "aten::t", "aten::numpy_T", "aten::mT" -> true;
      case "aten::permute" -> argument(call, "dims").equals(SWAP);
      case "aten::transpose.int" ->
          argument(call, "dim0") instanceof Operand.Constant first
              && first.value() instanceof Long a
              && argument(call, "dim1") instanceof Operand.Constant second
              && second.value() instanceof Long b
              && (a + b) % 2 != 0;
      default -> false;
    };
  }

  private static Operand argument(Node.Call call, String name) {
    return call.arguments().getOrDefault(name, Operand.NONE);
  }
}
