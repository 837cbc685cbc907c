package dev.opsmith.loop;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Divides an expression into stages, each of which becomes one loop. Most expressions need only
 * one. A new stage starts where the lanes change their width, where an operation has no vector
 * form, and where the JIT would give up on a longer loop. A stage hands its values to later ones in
 * small buffers.
 *
 * <p>Arrays are known by their slots: first the result, then the tensors, and then the buffers.
 */
final class StagePlan {
  /** The width of a scalar stage. */
  static final int SCALAR = 0;

  /**
   * From about 60 vector operations, loads and broadcasts on, JDK 17 now and then fails to compile
   * one of them, and allocates its vector. A longer loop also gained little in measurements.
   */
  private static final int MOST_VECTOR_STEPS = 52;

  /** Handing on a mask takes several instructions each way. */
  private static final int COST_OF_A_MASK = 3;

  /** The JIT does not compile a method of over 8,000 bytes. */
  private static final int MOST_SCALAR_STEPS = 200;

  /**
   * One loop.
   *
   * @param width the bits in a lane, or {@link #SCALAR}
   * @param loads the slot of each element and each earlier stage's value that it needs
   * @param stores the slot of each value that it hands on
   * @param laneMasks the booleans among those whose buffers hold an integer for each lane
   */
  record Stage(
      int width,
      List<Expression> nodes,
      Map<Expression, Integer> loads,
      Map<Expression, Integer> stores,
      Set<Expression> laneMasks) {
    /** Returns the integer type that fills a lane. */
    ValueType integerType() {
      return width == Long.SIZE ? ValueType.LONG : ValueType.INT;
    }

    /** Returns the type of the elements of the array that a value is loaded from or stored in. */
    ValueType storedType(Expression node) {
      return laneMasks.contains(node) ? integerType() : node.type();
    }

    /**
     * Only the preferred species is fast, so a narrower value fills just the start of its vector.
     */
    boolean overruns(Expression node) {
      return node.type().bits() < width;
    }
  }

  private final List<Stage> stages = new ArrayList<>();
  private final List<ValueType> buffers = new ArrayList<>();
  private final Expression root;
  private final int firstBuffer;
  private final boolean usesVectors;

  StagePlan(Expression root, boolean usesVectors) {
    this.root = root;
    this.usesVectors = usesVectors;
    List<Expression> nodes = root.nodes();
    this.firstBuffer =
        nodes.stream()
                .filter(node -> node.is(Operation.ELEMENT))
                .mapToInt(StagePlan::slotOf)
                .max()
                .orElse(0)
            + 1;
    schedule(nodes);
    connect();
  }

  List<Stage> stages() {
    return stages;
  }

  List<ValueType> buffers() {
    return buffers;
  }

  int firstBuffer() {
    return firstBuffer;
  }

  boolean usesVectors() {
    return usesVectors;
  }

  /**
   * Returns where the last stage leaves the result. That is a buffer if its stores would overrun
   * the result's array.
   */
  int resultSlot() {
    return Objects.requireNonNull(stages.get(stages.size() - 1).stores().get(root));
  }

  /**
   * Each stage takes the width of the first node that is left, and then all that fit it and are
   * ready.
   */
  private void schedule(List<Expression> nodes) {
    Set<Expression> pending = new LinkedHashSet<>(nodes);
    pending.removeIf(node -> node.operands().isEmpty());
    do {
      int width = widthOf(pending.stream().filter(node -> !isLogic(node)).findFirst().orElse(root));
      Set<Expression> left = new HashSet<>(pending);
      List<Expression> ready = new ArrayList<>();
      for (Expression node : pending) {
        if ((isLogic(node) || widthOf(node) == width)
            && node.operands().stream().noneMatch(left::contains)) {
          ready.add(node);
          left.remove(node);
        }
      }
      List<Expression> taken = ready.subList(0, cheapestCut(ready, pending, fitting(ready, width)));
      taken.forEach(pending::remove);
      stages.add(new Stage(width, taken, new HashMap<>(), new HashMap<>(), new HashSet<>()));
    } while (!pending.isEmpty());
  }

  /** Returns how many of the nodes one loop has room for. */
  private static int fitting(List<Expression> ready, int width) {
    Set<Expression> values = new HashSet<>();
    int steps = 0;
    int count = 0;
    for (;
        count < ready.size() && steps < (width == SCALAR ? MOST_SCALAR_STEPS : MOST_VECTOR_STEPS);
        count++) {
      values.add(ready.get(count));
      steps += ready.get(count).is(Operation.NOT) ? 2 : 1;
      for (Expression operand : ready.get(count).operands()) {
        steps += values.add(operand) ? 1 : 0;
      }
    }
    return count;
  }

  /**
   * Returns how many nodes to take so that the fewest values have to be handed on, as at the end of
   * a function.
   */
  private static int cheapestCut(List<Expression> ready, Set<Expression> pending, int most) {
    int best = ready.size();
    int leastCost = Integer.MAX_VALUE;
    for (int count = most; ready.size() > most && count > most / 3; count--) {
      Set<Expression> taken = new HashSet<>(ready.subList(0, count));
      int cost =
          pending.stream()
              .filter(node -> !taken.contains(node))
              .flatMap(node -> node.operands().stream())
              .filter(taken::contains)
              .distinct()
              .mapToInt(node -> node.type() == ValueType.BOOLEAN ? COST_OF_A_MASK : 1)
              .sum();
      if (cost < leastCost) {
        leastCost = cost;
        best = count;
      }
    }
    return best;
  }

  /**
   * Gives each value that leaves its stage a buffer, which is free again after the last stage that
   * reads it.
   */
  private void connect() {
    Map<Expression, Stage> lastReader = new HashMap<>();
    for (Stage stage : stages) {
      inputsOf(stage).forEach(input -> lastReader.put(input, stage));
    }
    Map<Expression, Integer> held = new HashMap<>();
    for (Stage stage : stages) {
      for (Expression input : inputsOf(stage)) {
        stage
            .loads()
            .put(
                input,
                input.is(Operation.ELEMENT)
                    ? slotOf(input)
                    : Objects.requireNonNull(held.get(input)));
      }
      for (Expression node : stage.nodes()) {
        if (lastReader.containsKey(node)) {
          keepInLanesIfMask(node, stage);
          held.put(node, freeBuffer(stage.storedType(node), held));
          stage.stores().put(node, held.get(node));
        }
      }
      if (isLast(stage)) {
        stage.stores().put(root, stage.overruns(root) ? freeBuffer(root.type(), held) : 0);
      }
      held.keySet().removeIf(node -> stage.equals(lastReader.get(node)));
    }
  }

  /** Narrowing a mask to bytes is slower, and in a long loop JDK 17 may fail to compile it. */
  private void keepInLanesIfMask(Expression node, Stage writer) {
    List<Stage> readers = stages.stream().filter(each -> inputsOf(each).contains(node)).toList();
    if (node.type() == ValueType.BOOLEAN
        && !node.equals(root)
        && writer.width() != SCALAR
        && readers.stream().allMatch(each -> each.width() == writer.width())) {
      writer.laneMasks().add(node);
      readers.forEach(each -> each.laneMasks().add(node));
    }
  }

  private Set<Expression> inputsOf(Stage stage) {
    Set<Expression> inputs = new LinkedHashSet<>(isLast(stage) ? List.of(root) : List.of());
    stage.nodes().forEach(node -> inputs.addAll(node.operands()));
    inputs.removeAll(new HashSet<>(stage.nodes()));
    inputs.removeIf(node -> node.is(Operation.CONSTANT) || node.is(Operation.UNIFORM));
    return inputs;
  }

  private boolean isLast(Stage stage) {
    return stage.equals(stages.get(stages.size() - 1));
  }

  private int freeBuffer(ValueType type, Map<Expression, Integer> held) {
    for (int i = 0; i < buffers.size(); i++) {
      if (buffers.get(i) == type && !held.containsValue(firstBuffer + i)) {
        return firstBuffer + i;
      }
    }
    buffers.add(type);
    return firstBuffer + buffers.size() - 1;
  }

  private int widthOf(Expression node) {
    if (!usesVectors || !VectorForm.isVectorized(node)) {
      return SCALAR;
    }
    int widest = Math.max(Integer.SIZE, node.type().bits());
    return node.operands().stream()
        .mapToInt(operand -> operand.type().bits())
        .reduce(widest, Math::max);
  }

  private static boolean isLogic(Expression node) {
    return node.type() == ValueType.BOOLEAN
        && !node.is(Operation.CALL)
        && node.operands().stream().allMatch(operand -> operand.type() == ValueType.BOOLEAN);
  }

  private static int slotOf(Expression element) {
    return (int) element.value() + 1;
  }
}
