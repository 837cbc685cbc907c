package dev.opsmith.program.graph;

import dev.opsmith.DType;
import dev.opsmith.program.expression.SizeExpression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One step of a graph. */
public sealed interface Node {
  /** The names of the values that it reads. */
  Stream<String> uses();

  /** The names of the values that it makes. */
  Stream<String> makes();

  /** Returns the same node with each call replaced, those inside its blocks too. */
  Node mapCalls(UnaryOperator<Call> replace);

  /** Returns the blocks that it may run. */
  default List<Block> blocks() {
    return List.of();
  }

  /** Returns some nodes, each followed by all that are inside it. */
  static Stream<Node> withNested(List<Node> nodes) {
    return nodes.stream()
        .flatMap(
            node ->
                Stream.concat(
                    Stream.of(node),
                    node.blocks().stream().flatMap(block -> withNested(block.nodes()))));
  }

  /**
   * A call of an operator.
   *
   * @param arguments by their names; those left out take their defaults
   * @param results for each return, a name, a list of names, or {@link Operand#NONE} if unwanted
   * @param recordsGradients false where the model switched them off
   * @param module the name of the PyTorch module that makes the call, or else empty
   */
  record Call(
      String operator,
      Map<String, Operand> arguments,
      List<Operand> results,
      boolean recordsGradients,
      String module)
      implements Node {
    /** Creates a call that belongs to no module. */
    public Call(
        String operator,
        Map<String, Operand> arguments,
        List<Operand> results,
        boolean recordsGradients) {
      this(operator, arguments, results, recordsGradients, "");
    }

    @Override
    public Node mapCalls(UnaryOperator<Call> replace) {
      return replace.apply(this);
    }

    Call mapDtypes(UnaryOperator<DType> replace) {
      Map<String, Operand> mapped = new LinkedHashMap<>(arguments);
      mapped.replaceAll(
          (name, operand) ->
              operand instanceof Operand.Constant constant
                      && constant.value() instanceof DType dtype
                  ? new Operand.Constant(replace.apply(dtype))
                  : operand);
      return new Call(operator, mapped, results, recordsGradients, module);
    }

    @Override
    public Stream<String> uses() {
      return arguments.values().stream().flatMap(Operand::names);
    }

    @Override
    public Stream<String> makes() {
      return results.stream().flatMap(Operand::names);
    }

    @Override
    public String toString() {
      return (results.isEmpty()
              ? ""
              : results.stream()
                  .map(Operand::toString)
                  .collect(Collectors.joining(", ", "", " = ")))
          + arguments.entrySet().stream()
              .map(Object::toString)
              .collect(Collectors.joining(", ", operator + "(", ")"))
          + (recordsGradients ? "" : " without gradients");
    }
  }

  /** Arithmetic on sizes and other numbers. */
  record Let(String name, SizeExpression expression) implements Node {
    @Override
    public Node mapCalls(UnaryOperator<Call> replace) {
      return this;
    }

    @Override
    public Stream<String> uses() {
      return expression.variables();
    }

    @Override
    public Stream<String> makes() {
      return Stream.of(name);
    }

    @Override
    public String toString() {
      return name + " = " + expression;
    }
  }

  /**
   * Some nodes that run together, and what they give. They may read any value that was made before
   * them.
   */
  record Block(List<Node> nodes, List<Operand> results) {
    /** Returns the values that it reads and does not make itself. */
    Stream<String> uses() {
      Set<String> own = nodes.stream().flatMap(Node::makes).collect(Collectors.toSet());
      return Stream.concat(
              nodes.stream().flatMap(Node::uses), results.stream().flatMap(Operand::names))
          .filter(name -> !own.contains(name));
    }

    Block mapCalls(UnaryOperator<Call> replace) {
      return new Block(nodes.stream().map(node -> node.mapCalls(replace)).toList(), results);
    }

    @Override
    public String toString() {
      return Stream.concat(nodes.stream().map(Node::toString), Stream.of("yield " + results))
          .flatMap(String::lines)
          .collect(Collectors.joining("\n  ", "{\n  ", "\n}"));
    }
  }

  /**
   * Runs one of two blocks, and takes its results. The condition is a truth value, or a tensor with
   * one element.
   */
  record If(Operand condition, Block ifTrue, Block ifFalse, List<String> results) implements Node {
    @Override
    public Stream<String> uses() {
      return Stream.concat(condition.names(), blocks().stream().flatMap(Block::uses));
    }

    @Override
    public Stream<String> makes() {
      return results.stream();
    }

    @Override
    public Node mapCalls(UnaryOperator<Call> replace) {
      return new If(condition, ifTrue.mapCalls(replace), ifFalse.mapCalls(replace), results);
    }

    @Override
    public List<Block> blocks() {
      return List.of(ifTrue, ifFalse);
    }

    @Override
    public String toString() {
      return results + " = if " + condition + " " + ifTrue + " else " + ifFalse;
    }
  }

  /**
   * Runs a body for as long as a condition holds.
   *
   * @param carried the values that both blocks read. They start as {@code initial}, each round
   *     gives them the body's results, and their last values are the loop's results.
   */
  record While(
      List<String> carried,
      List<Operand> initial,
      Block condition,
      Block body,
      List<String> results)
      implements Node {
    @Override
    public Stream<String> uses() {
      return Stream.concat(
          initial.stream().flatMap(Operand::names),
          blocks().stream().flatMap(Block::uses).filter(name -> !carried.contains(name)));
    }

    @Override
    public Stream<String> makes() {
      return results.stream();
    }

    @Override
    public Node mapCalls(UnaryOperator<Call> replace) {
      return new While(
          carried, initial, condition.mapCalls(replace), body.mapCalls(replace), results);
    }

    @Override
    public List<Block> blocks() {
      return List.of(condition, body);
    }

    @Override
    public String toString() {
      return results
          + " = with "
          + carried
          + " from "
          + initial
          + " while "
          + condition
          + " do "
          + body;
    }
  }
}
