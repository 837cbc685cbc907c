package dev.opsmith.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The compiled bodies of one pointwise operator, with all that the run time needs to use them.
 * Generated code stores them as text, with a line for each type that has a loop:
 *
 * <pre>
 * function operand
 * float for int long float: float element #0; float sqrt 0
 * double for double: double element #0; double sqrt 0
 * </pre>
 *
 * @param isPredicate whether the result is bool, whatever the operands are
 * @param roles what each of the method's parameters is. An expression numbers the tensors and the
 *     uniform arguments apart, each from 0.
 * @param computedAs for each type that operands may be promoted to, the type of their loop
 * @param expressions the expression for each loop whose body was compiled
 */
public record PointwiseBodies(
    boolean isPredicate,
    List<Role> roles,
    Map<ValueType, ValueType> computedAs,
    Map<ValueType, Expression> expressions) {
  /** What a pointwise method's parameter is. */
  public enum Role {
    OPERAND,
    MASK,
    UNIFORM
  }

  public static PointwiseBodies parse(String text) {
    String[] lines = text.split("\n", -1);
    String[] head = lines[0].split(" ", -1);
    List<Role> roles = new ArrayList<>();
    for (int i = 1; i < head.length; i++) {
      roles.add(Role.valueOf(head[i].toUpperCase(Locale.ROOT)));
    }
    Map<ValueType, ValueType> computedAs = new EnumMap<>(ValueType.class);
    Map<ValueType, Expression> expressions = new EnumMap<>(ValueType.class);
    for (int i = 1; i < lines.length; i++) {
      String[] parts = lines[i].split(":", 2);
      String[] types = parts[0].split(" ", -1);
      for (int j = 2; j < types.length; j++) {
        computedAs.put(ValueType.named(types[j]), ValueType.named(types[0]));
      }
      if (parts.length > 1) {
        expressions.put(ValueType.named(types[0]), ExpressionText.parse(parts[1]));
      }
    }
    return new PointwiseBodies(head[0].equals("predicate"), roles, computedAs, expressions);
  }

  /** Returns the positions of the parameters that are tensors. */
  public int[] tensors() {
    return IntStream.range(0, roles.size()).filter(i -> roles.get(i) != Role.UNIFORM).toArray();
  }

  public int[] uniforms() {
    return IntStream.range(0, roles.size()).filter(i -> roles.get(i) == Role.UNIFORM).toArray();
  }

  /**
   * Returns the gradient for the parameter at a position, as {@link Differentiation#of} describes
   * it.
   */
  public Optional<Expression> derivative(ValueType type, int position, boolean mayReadResult) {
    Expression body = expressions.get(type);
    int[] tensors = tensors();
    return body == null || !body.type().isFloating() || roles.get(position) != Role.OPERAND
        ? Optional.empty()
        : Differentiation.of(
            body, Arrays.binarySearch(tensors, position), tensors.length, mayReadResult);
  }

  /**
   * Returns the positions of the parameters that have a gradient in every floating-point loop, if
   * there is one.
   */
  public List<Integer> differentiable() {
    List<ValueType> types =
        computedAs.values().stream().filter(ValueType::isFloating).distinct().toList();
    return IntStream.range(0, types.isEmpty() ? 0 : roles.size())
        .filter(
            position ->
                types.stream()
                    .allMatch(
                        type -> derivative(type, position, /* mayReadResult= */ false).isPresent()))
        .boxed()
        .toList();
  }

  /** Returns the operators with which a backend can compute every loop, if there are such. */
  public Optional<SortedSet<String>> primitives() {
    SortedSet<String> names = new TreeSet<>(Set.of(PrimitiveForm.COPY));
    for (ValueType type : Set.copyOf(computedAs.values())) {
      Optional<Expression> form =
          Optional.ofNullable(expressions.get(type)).flatMap(PrimitiveForm::of);
      if (form.isEmpty()) {
        return Optional.empty();
      }
      names.addAll(PrimitiveForm.operatorsOf(form.get()));
    }
    return Optional.of(names);
  }

  /** Returns the text that {@link #parse} reads. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\n");
    StringBuilder head = new StringBuilder(isPredicate ? "predicate" : "function");
    roles.forEach(role -> head.append(' ').append(role.name().toLowerCase(Locale.ROOT)));
    text.add(head);
    for (ValueType type : new TreeSet<>(computedAs.values())) {
      StringBuilder line = new StringBuilder(type + " for");
      new TreeSet<>(computedAs.keySet())
          .stream()
              .filter(each -> computedAs.get(each) == type)
              .forEach(each -> line.append(' ').append(each));
      text.add(expressions.containsKey(type) ? line + ": " + expressions.get(type) : line);
    }
    return text.toString();
  }
}
