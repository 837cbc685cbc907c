package dev.opsmith.expression;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one element is computed: a typed graph without branches, loops or effects. Both sides of a
 * choice have a value, and {@link Operation#SELECT} picks one. An instance is a node, and stands
 * for all that it depends on.
 *
 * <p>An {@link ExpressionBuilder} makes equal nodes the same object, so {@code equals} compares
 * operands by identity.
 */
public final class Expression {
  private final Operation operation;
  private final ValueType type;
  private final List<Expression> operands;
  private final long value;
  private final String name;
  private final boolean isUniform;
  private final int hash;

  Expression(
      Operation operation, ValueType type, List<Expression> operands, long value, String name) {
    this.operation = operation;
    this.type = type;
    this.operands = List.copyOf(operands);
    this.value = value;
    this.name = name;
    boolean uniform = operation != Operation.ELEMENT && operation != Operation.UNLESS;
    int mixed = operation.name().hashCode() + 31 * Long.hashCode(value) + name.hashCode();
    for (Expression operand : operands) {
      uniform &= operand.isUniform;
      mixed = 31 * mixed + operand.hash;
    }
    this.isUniform = uniform;
    this.hash = mixed;
  }

  public Operation operation() {
    return operation;
  }

  public boolean is(Operation other) {
    return operation == other;
  }

  public ValueType type() {
    return type;
  }

  public List<Expression> operands() {
    return operands;
  }

  public Expression operand(int index) {
    return operands.get(index);
  }

  /**
   * Returns a constant as its {@link ValueType} holds it, or the number of a tensor or a uniform
   * argument.
   */
  public long value() {
    return value;
  }

  /**
   * Returns the method that is called, or what a uniform argument is compared with; otherwise it is
   * empty.
   */
  public String name() {
    return name;
  }

  /** Returns a called method's name without its class. */
  public String function() {
    return operation == Operation.CALL ? name.substring(name.indexOf('.') + 1) : "";
  }

  /** Returns whether it is the same for all elements of a call. */
  public boolean isUniform() {
    return isUniform;
  }

  public boolean isConstant(double number) {
    return operation == Operation.CONSTANT && value == type.hold(number);
  }

  /** Returns each node once, after its operands. This one is the last. */
  public List<Expression> nodes() {
    List<Expression> nodes = new ArrayList<>();
    Set<Expression> done = Collections.newSetFromMap(new IdentityHashMap<>());
    // A long body would overflow the stack of a recursion.
    Deque<Expression> path = new ArrayDeque<>(List.of(this));
    while (!path.isEmpty()) {
      Expression node = path.element();
      int next = 0;
      while (next < node.operands.size() && done.contains(node.operand(next))) {
        next++;
      }
      if (next < node.operands.size()) {
        path.push(node.operand(next));
      } else {
        done.add(node);
        nodes.add(path.pop());
      }
    }
    return nodes;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Comparing whole graphs would take exponential time.
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Expression that)
        || hash != that.hash
        || operation != that.operation
        || type != that.type
        || value != that.value
        || !name.equals(that.name)
        || operands.size() != that.operands.size()) {
      return false;
    }
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i) != that.operands.get(i)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return ExpressionText.write(this);
  }
}
