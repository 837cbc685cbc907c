package dev.opsmith.program.graph;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.shape.Shapes;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program without its data. Each value has a name, and is made once, before it is used.
 *
 * @param conditions what must hold of the variables in the inputs' shapes
 * @param widened the true dtype of each value that is a small integer, if callers and users'
 *     operators are to see those as int32; otherwise empty
 */
public record Graph(
    List<Port> inputs,
    List<SizeExpression> conditions,
    List<Weight> weights,
    List<Node> nodes,
    List<Port> outputs,
    Map<String, DType> widened) {

  /**
   * An input or an output.
   *
   * @param name the name of its value in the graph
   * @param key what the model's Python code calls it, or else its name
   */
  public record Port(String name, DType dtype, List<SizeExpression> shape, String key) {
    /** An output's size that no expression gives. */
    public static final SizeExpression UNKNOWN = new SizeExpression.Variable("_");

    public Port(String name, DType dtype, List<SizeExpression> shape) {
      this(name, dtype, shape, name);
    }

    public Port withKey(String other) {
      return new Port(name, dtype, shape, other);
    }

    Port as(DType other) {
      return new Port(name, other, shape, key);
    }

    @Override
    public String toString() {
      return name + ": " + dtype + shape;
    }
  }

  /**
   * A view of one of the program's storages. Tied weights have the same one.
   *
   * @param name the name of its value in the graph
   * @param source its name in the model, which may be any text
   */
  public record Weight(
      String name, String source, int storage, long offset, List<Long> shape, List<Long> strides) {
    Weight(String name, int storage, long offset, List<Long> shape, List<Long> strides) {
      this(name, name, storage, offset, shape, strides);
    }

    /** Returns the same weight in another place. */
    public Weight at(int otherStorage, long otherOffset, List<Long> otherStrides) {
      return new Weight(name, source, otherStorage, otherOffset, shape, otherStrides);
    }

    /** Returns how many elements of its storage it reaches over. */
    public long span() {
      return Shapes.span(unboxed(shape), unboxed(strides));
    }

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

  /** Returns the dtype that callers and users' operators see in place of a value's own. */
  public DType shown(DType dtype) {
    return dtype.isInteger() && !widened.isEmpty() ? dtype.computeType() : dtype;
  }

  /** Returns some ports as callers see them. */
  public List<Port> shown(List<Port> ports) {
    return ports.stream().map(port -> port.as(shown(port.dtype()))).toList();
  }

  /** Returns the names of all its values, and of the variables in its inputs' shapes. */
  public Stream<String> names() {
    return Stream.of(
            inputs.stream().map(Port::name),
            inputs.stream()
                .flatMap(port -> port.shape().stream())
                .flatMap(SizeExpression::variables),
            weights.stream().map(Weight::name),
            Node.withNested(nodes)
                .flatMap(
                    node ->
                        Stream.concat(
                            node.makes(),
                            node instanceof Node.While loop
                                ? loop.carried().stream()
                                : Stream.empty())))
        .flatMap(names -> names)
        .distinct();
  }

  public Graph withNodes(List<Node> others) {
    return new Graph(inputs, conditions, weights, others, outputs, widened);
  }

  /** Returns the graph that shows small integers as they are. */
  public Graph keepingDtypes() {
    return new Graph(inputs, conditions, weights, nodes, outputs, Map.of());
  }

  /** Returns the graph with another dtype in place of each that its ports and arguments name. */
  public Graph mapDtypes(UnaryOperator<DType> replace) {
    UnaryOperator<List<Port>> ports =
        all -> all.stream().map(port -> port.as(replace.apply(port.dtype()))).toList();
    return new Graph(
        ports.apply(inputs),
        conditions,
        weights,
        nodes.stream().map(node -> node.mapCalls(call -> call.mapDtypes(replace))).toList(),
        ports.apply(outputs),
        widened);
  }

  public Tensor[] weightsOver(List<Storage> storages) {
    return weights.stream().map(weight -> weight.over(storages)).toArray(Tensor[]::new);
  }

  /** How often each operator is called, by name. */
  public SortedMap<String, Integer> operators() {
    SortedMap<String, Integer> counts = new TreeMap<>();
    for (Node node : Node.withNested(nodes).toList()) {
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
