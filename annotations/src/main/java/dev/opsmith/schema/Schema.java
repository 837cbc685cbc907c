package dev.opsmith.schema;

import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The signature of one overload of an operator, in PyTorch's schema language:
 *
 * <pre>{@code
 * aten::add.out(Tensor self, Tensor other, *, Scalar alpha=1, Tensor(a!) out) -> Tensor(a!)
 * }</pre>
 *
 * <p>Schemas are immutable. Two schemas are equal if they print the same text, except that {@code
 * SymInt} and {@code int} count as the same type.
 */
public final class Schema {
  private final String namespace;
  private final String operatorName;
  private final String overloadName;
  private final List<Argument> arguments;
  private final List<Return> returns;

  Schema(
      String namespace,
      String operatorName,
      String overloadName,
      List<Argument> arguments,
      List<Return> returns) {
    this.namespace = namespace;
    this.operatorName = operatorName;
    this.overloadName = overloadName;
    this.arguments = List.copyOf(arguments);
    this.returns = List.copyOf(returns);
  }

  /**
   * Parses a schema. Its {@link #toString} keeps the original spelling of types and defaults, and
   * normalizes the spacing.
   *
   * @throws IllegalArgumentException if the text is not a valid schema. The message gives the
   *     column and the cause.
   */
  public static Schema parse(String text) {
    return new SchemaParser(text).schema();
  }

  /** Returns the qualified name, such as {@code aten::add.out}. */
  public String name() {
    return (namespace.isEmpty() ? "" : namespace + "::")
        + operatorName
        + (overloadName.isEmpty() ? "" : "." + overloadName);
  }

  /**
   * Returns the namespace, such as {@code aten} in {@code aten::add.out}, or an empty string if the
   * schema has none.
   */
  public String namespace() {
    return namespace;
  }

  /** Returns the operator's name, such as {@code add} in {@code aten::add.out}. */
  public String operatorName() {
    return operatorName;
  }

  /**
   * Returns the overload's name, such as {@code out} in {@code aten::add.out}, or an empty string
   * for the unnamed overload.
   */
  public String overloadName() {
    return overloadName;
  }

  /** Returns the arguments in order, the keyword-only ones last. */
  public List<Argument> arguments() {
    return arguments;
  }

  /** Returns the operator's return values. The list is empty if it returns nothing. */
  public List<Return> returns() {
    return returns;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema that
        && name().equals(that.name())
        && arguments.equals(that.arguments)
        && returns.equals(that.returns);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name(), arguments, returns);
  }

  @Override
  public String toString() {
    StringJoiner head = new StringJoiner(", ", name() + "(", ") -> ");
    boolean starred = false;
    for (Argument argument : arguments) {
      if (argument.isKeywordOnly() && !starred) {
        head.add("*");
        starred = true;
      }
      head.add(argument.toString());
    }
    StringJoiner tail =
        returns.size() == 1 ? new StringJoiner("") : new StringJoiner(", ", "(", ")");
    for (Return value : returns) {
      tail.add(value.toString());
    }
    return head.toString() + tail;
  }
}
