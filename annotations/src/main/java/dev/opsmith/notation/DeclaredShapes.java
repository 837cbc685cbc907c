package dev.opsmith.notation;

import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The shapes that one overload declares.
 *
 * @param arguments by their names in the schema, and in its order
 * @param results one for each return, or none
 */
public record DeclaredShapes(Map<String, ShapePattern> arguments, List<ShapePattern> results) {
  public static final DeclaredShapes NONE = new DeclaredShapes(Map.of(), List.of());

  /** Reads what {@link #encode} wrote. */
  public static DeclaredShapes decode(String text) {
    Map<String, ShapePattern> arguments = new LinkedHashMap<>();
    List<ShapePattern> results = new ArrayList<>();
    for (String entry : text.isEmpty() ? new String[0] : text.split(";", -1)) {
      String[] sides = entry.split("=", 2);
      if (sides[0].isEmpty()) {
        results.add(ShapePattern.parse(sides[1]));
      } else {
        arguments.put(sides[0], ShapePattern.parse(sides[1]));
      }
    }
    return new DeclaredShapes(arguments, results);
  }

  public boolean isEmpty() {
    return arguments.isEmpty() && results.isEmpty();
  }

  /**
   * Returns whether they tell all that the Meta backend needs of an overload's results. They do not
   * tell a view's strides. A result that is an argument which the call writes in place needs no
   * shape.
   */
  public boolean determineResultsOf(Schema schema) {
    List<Type> returns = schema.returns().stream().map(Return::type).toList();
    if (results.isEmpty()) {
      return !arguments.isEmpty()
          && returns.size() <= 1
          && returns.stream().allMatch(Type::isMutable)
          && schema.arguments().stream().noneMatch(Argument::isOut);
    }
    return results.stream().noneMatch(ShapePattern::hasUnknownSize)
        && returns.stream().allMatch(type -> type.alias().isEmpty() || type.isMutable());
  }

  /** Returns the form that registries hold, such as {@code self=n d;=n}. */
  public String encode() {
    StringJoiner text = new StringJoiner(";");
    arguments.forEach((name, shape) -> text.add(name + "=" + shape));
    results.forEach(shape -> text.add("=" + shape));
    return text.toString();
  }

  /** Returns the form for people, such as {@code self: [n d] -> [n]}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ");
    arguments.forEach((name, shape) -> text.add(name + ": " + inBrackets(shape)));
    String returned =
        results.stream().map(DeclaredShapes::inBrackets).collect(Collectors.joining(", "));
    return (results.isEmpty() ? text.toString() : text + " -> " + returned).strip();
  }

  static String inBrackets(ShapePattern shape) {
    return shape.dtype().isEmpty() ? "[" + shape + "]" : shape.toString();
  }
}
