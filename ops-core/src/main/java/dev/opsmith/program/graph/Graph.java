package dev.opsmith.program.graph;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.shape.Shapes;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program without its data. Each value has a name, and is made once, before it is used.
 *
 * @param conditions what must hold of the variables in the inputs' shapes
 */
public record Graph(
    List<Port> inputs,
    List<SizeExpression> conditions,
    List<Weight> weights,
    List<Node> nodes,
    List<Port> outputs) {

  /** An input or an output. */
  public record Port(String name, DType dtype, List<SizeExpression> shape) {
    /** An output's size that no expression gives. */
    public static final SizeExpression UNKNOWN = new SizeExpression.Variable("_");

    @Override
    public String toString() {
      return name + ": " + dtype + shape;
    }
  }

  /** A view of one of the program's storages. Tied weights have the same one. */
  public record Weight(
      String name, int storage, long offset, List<Long> shape, List<Long> strides) {
    Tensor over(List<Storage> storages) {
      return Tensor.over(storages.get(storage), offset, unboxed(shape), unboxed(strides));
    }

    /** Refuses a view that does not lie in a storage of this size, or that could not be copied. */
    public void check(long storageSize) {
      try {
        Shapes.checkView(unboxed(shape), unboxed(strides), offset, storageSize);
        Shapes.storageSize(unboxed(shape));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("the weight " + name + ": " + e.getMessage(), e);
      }
    }

    private static long[] unboxed(List<Long> values) {
      return values.stream().mapToLong(value -> value).toArray();
    }
  }

  public Tensor[] weightsOver(List<Storage> storages) {
    return weights.stream().map(weight -> weight.over(storages)).toArray(Tensor[]::new);
  }

  /** How often each operator is called, by name. */
  public SortedMap<String, Integer> operators() {
    SortedMap<String, Integer> counts = new TreeMap<>();
    for (Node node : nodes) {
      if (node instanceof Node.Call call) {
        counts.merge(call.operator(), 1, Integer::sum);
      }
    }
    return counts;
  }

  /** A line for each part. */
  public String print(List<Storage> storages) {
    return Stream.of(
            inputs.stream().map(input -> "input " + input),
            conditions.stream().map(condition -> "require " + condition),
            weights.stream()
                .map(
                    weight ->
                        "weight "
                            + weight.name()
                            + ": "
                            + storages.get(weight.storage()).dtype()
                            + weight.shape()),
            nodes.stream().map(Node::toString),
            outputs.stream().map(output -> "output " + output))
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n"));
  }
}
