package dev.opsmith.program.graph;

import dev.opsmith.DType;
import dev.opsmith.program.expression.SizeExpression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One step of a graph. */
public sealed interface Node {
  /** The names of the values that it reads. */
  Stream<String> uses();

  /** The names of the values that it makes. */
  Stream<String> makes();

  /**
   * A call of an operator.
   *
   * @param arguments by their names; those left out take their defaults
   * @param results for each return, a name, a list of names, or {@link Operand#NONE} if unwanted
   * @param recordsGradients false where the model switched them off
   */
  record Call(
      String operator,
      Map<String, Operand> arguments,
      List<Operand> results,
      boolean recordsGradients)
      implements Node {
    Call mapDtypes(UnaryOperator<DType> replace) {
      Map<String, Operand> mapped = new LinkedHashMap<>(arguments);
      mapped.replaceAll(
          (name, operand) ->
              operand instanceof Operand.Constant constant
                      && constant.value() instanceof DType dtype
                  ? new Operand.Constant(replace.apply(dtype))
                  : operand);
      return new Call(operator, mapped, results, recordsGradients);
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
}
