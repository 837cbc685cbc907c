package dev.opsmith.program.graph;

import dev.opsmith.Tensor;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the work of branches and loops. */
final class ControlFlow {
  private final Slots slots;
  private final Function<Node.Block, Sequence> linker;

  ControlFlow(Slots slots, Function<Node.Block, Sequence> linker) {
    this.slots = slots;
    this.linker = linker;
  }

  Sequence.Work of(Node.If branch) {
    branch.condition().names().forEach(slots::of);
    LinkedBlock ifTrue = new LinkedBlock(branch.ifTrue(), branch.results().size());
    LinkedBlock ifFalse = new LinkedBlock(branch.ifFalse(), branch.results().size());
    int[] results = define(branch.results());
    return (values, runner) ->
        store(
            results,
            (isTrue(evaluate(branch.condition(), values)) ? ifTrue : ifFalse).run(values, runner),
            values);
  }

  Sequence.Work of(Node.While loop) {
    int count = loop.carried().size();
    checkCount(loop.initial(), count);
    checkCount(loop.results(), count);
    loop.initial().stream().flatMap(Operand::names).forEach(slots::of);
    int[] carried = define(loop.carried());
    LinkedBlock condition = new LinkedBlock(loop.condition(), 1);
    LinkedBlock body = new LinkedBlock(loop.body(), count);
    slots.hide(loop.carried().stream());
    int[] results = define(loop.results());
    return (values, runner) -> {
      @Nullable Object[] state = evaluate(loop.initial(), values);
      store(carried, state, values);
      while (isTrue(condition.run(values, runner)[0])) {
        state = body.run(values, runner);
        store(carried, state, values);
      }
      store(results, state, values);
      store(carried, new Object[count], values);
    };
  }

  private final class LinkedBlock {
    private final Sequence sequence;
    private final List<Operand> results;

    LinkedBlock(Node.Block block, int count) {
      checkCount(block.results(), count);
      this.sequence = linker.apply(block);
      this.results = block.results();
      slots.hide(block.nodes().stream().flatMap(Node::makes));
    }

    @Nullable Object[] run(@Nullable Object[] values, Sequence.Runner runner) {
      runner.run(sequence, values);
      return evaluate(results, values);
    }
  }

  private int[] define(List<String> names) {
    return names.stream().mapToInt(slots::define).toArray();
  }

  private @Nullable Object[] evaluate(List<Operand> operands, @Nullable Object[] values) {
    @Nullable Object[] results = new Object[operands.size()];
    for (int i = 0; i < results.length; i++) {
      results[i] = evaluate(operands.get(i), values);
    }
    return results;
  }

  private @Nullable Object evaluate(Operand operand, @Nullable Object[] values) {
    return operand.evaluate(name -> values[slots.at(name)]);
  }

  private static void store(int[] targets, @Nullable Object[] results, @Nullable Object[] values) {
    for (int i = 0; i < targets.length; i++) {
      values[targets[i]] = results[i];
    }
  }

  private static void checkCount(List<?> values, int count) {
    if (values.size() != count) {
      throw new IllegalArgumentException(
          "a branch or a loop needs " + count + " values, but has " + values);
    }
  }

  private static boolean isTrue(@Nullable Object condition) {
    if (condition instanceof Tensor tensor) {
      return tensor.item().booleanValue();
    } else if (condition instanceof Number number) {
      return number.doubleValue() != 0;
    } else if (condition instanceof Boolean truth) {
      return truth;
    }
    throw new IllegalArgumentException("a condition is " + condition + ", which is no truth value");
  }
}
