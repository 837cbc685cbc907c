package dev.opsmith.expression;

import static dev.opsmith.expression.Operation.ADD;
import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.ELEMENT;
import static dev.opsmith.expression.Operation.OR;
import static dev.opsmith.expression.Operation.UNLESS;

import dev.opsmith.expression.DerivativeRules.Flow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Derives the gradient of an expression by the chain rule, from the result back to one of its
 * tensors.
 *
 * <p>Each gradient travels with the condition under which it reaches its node. It is replaced by
 * zero, and never multiplied by zero, where that condition is false. So a NaN in a branch that is
 * not taken has no effect.
 */
public final class Differentiation {
  private final ExpressionBuilder builder = new ExpressionBuilder();
  private final Expression root;

  /** The floating-point nodes that vary smoothly with the tensor. */
  private final Set<Expression> dependent = new HashSet<>();

  private final Map<Expression, List<Flow>> arriving = new HashMap<>();

  private Differentiation(Expression body) {
    this.root =
        builder.rewrite(
            body,
            (node, operands) -> node.is(UNLESS) ? operands.get(1) : builder.copy(node, operands));
  }

  /**
   * Returns the gradient for one tensor of a body that takes {@code count} tensors. It reads the
   * result's gradient as tensor number {@code count}. If the result can stand in for all the
   * arguments, it may read that as the next one.
   *
   * <p>There is none if the body computes its result from the bits of that tensor's elements.
   */
  public static Optional<Expression> of(
      Expression body, int tensor, int count, boolean mayReadResult) {
    return new Differentiation(body).derive(tensor, count, mayReadResult);
  }

  private Optional<Expression> derive(int tensor, int count, boolean mayReadResult) {
    Expression input = builder.element(root.type(), tensor);
    List<Expression> nodes = root.nodes();
    if (!findDependents(nodes, input)) {
      return Optional.empty();
    }
    DerivativeRules rules = new DerivativeRules(builder, root);
    send(root, new Flow(builder.truth(true), builder.element(root.type(), count)));
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Expression node = nodes.get(i);
      Flow total = arriving.containsKey(node) ? total(node) : null;
      for (int position = 0; total != null && position < node.operands().size(); position++) {
        if (dependent.contains(node.operand(position))) {
          Flow flow = rules.through(node, position, total.gradient());
          send(
              node.operand(position),
              new Flow(builder.apply(AND, total.reaches(), flow.reaches()), flow.gradient()));
        }
      }
    }
    Expression gradient =
        arriving.containsKey(input) ? orZero(total(input)) : builder.like(root, 0);
    Expression fromResult =
        builder.replace(gradient, Map.of(root, builder.element(root.type(), count + 1)));
    boolean needsArguments =
        fromResult.nodes().stream().anyMatch(node -> node.is(ELEMENT) && node.value() < count);
    return Optional.of(
        !mayReadResult || needsArguments || root.isUniform() ? gradient : fromResult);
  }

  /** Returns false if the result depends on the input in a way that has no derivative. */
  private boolean findDependents(List<Expression> nodes, Expression input) {
    Set<Expression> opaque = new HashSet<>();
    dependent.add(input);
    for (Expression node : nodes) {
      boolean depends = node.operands().stream().anyMatch(dependent::contains);
      if ((depends && !DerivativeRules.covers(node))
          || (node.type() != ValueType.BOOLEAN
              && node.operands().stream().anyMatch(opaque::contains))) {
        opaque.add(node);
      } else if (depends && node.type().isFloating()) {
        dependent.add(node);
      }
    }
    return !opaque.contains(root);
  }

  private void send(Expression node, Flow flow) {
    if (!flow.reaches().isConstant(0)) {
      arriving.computeIfAbsent(node, key -> new ArrayList<>()).add(flow);
    }
  }

  private Flow total(Expression node) {
    return arriving.getOrDefault(node, List.of()).stream().reduce(this::add).orElseThrow();
  }

  private Flow add(Flow a, Flow b) {
    if (a.reaches().equals(b.reaches())) {
      return new Flow(a.reaches(), builder.apply(ADD, a.gradient(), b.gradient()));
    }
    return new Flow(
        builder.apply(OR, a.reaches(), b.reaches()),
        a.reaches().equals(builder.not(b.reaches()))
            ? builder.select(a.reaches(), a.gradient(), b.gradient())
            : builder.apply(ADD, orZero(a), orZero(b)));
  }

  private Expression orZero(Flow flow) {
    return builder.select(flow.reaches(), flow.gradient(), builder.like(flow.gradient(), 0));
  }
}
