package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Tensor;
import dev.opsmith.program.graph.Node;
import dev.opsmith.program.graph.Sequence;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.state.ArrayPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A typed graph with its memory plan, ready to run. Many threads may run it, each with its own
 * workspace.
 */
final class CompiledSteps {
  /** Steps with fewer inputs than this get them in an array that they share. */
  private static final int SHARED_ARRAYS = 6;

  /**
   * One step. A run keeps each value in a register.
   *
   * @param released the registers that nothing reads after it
   * @param sizes for each result, the position of its buffer's size in {@link #sizes}, or -1
   * @param numbers for each result, its buffer's number among those of that size
   */
  @SuppressWarnings("ArrayRecordComponent") // Instructions are never compared.
  private record Instruction(
      Step step,
      Actions.Action action,
      int[] inputs,
      int[] results,
      int[] released,
      int[] sizes,
      int[] numbers) {}

  private final List<Instruction> instructions = new ArrayList<>();
  private final MemoryPlan memory;
  private final List<MemoryPlan.Size> sizes;
  private final @Nullable Tensor[] constants;
  private final int[] outputs;

  CompiledSteps(TypedGraph graph) {
    Map<Value, Integer> registers = new HashMap<>();
    this.memory = new MemoryPlan(graph);
    this.sizes = List.copyOf(memory.counts().keySet());
    registersOf(registers, graph.inputs());
    this.outputs = registersOf(registers, graph.outputs());
    Set<Value> needed = new HashSet<>(graph.outputs());
    for (int at = graph.steps().size() - 1; at >= 0; at--) {
      Step step = graph.steps().get(at);
      List<Value> released =
          Stream.concat(step.inputs().stream(), step.results().stream())
              .filter(needed::add)
              .toList();
      int[] sizeOf = new int[Math.min(step.results().size(), ArrayPool.PLACES)];
      int[] numbers = new int[sizeOf.length];
      for (int i = 0; i < numbers.length; i++) {
        MemoryPlan.Buffer buffer = memory.bufferOf(step.results().get(i));
        sizeOf[i] = buffer == null ? -1 : sizes.indexOf(buffer.size());
        numbers[i] = buffer == null ? -1 : buffer.number();
      }
      instructions.add(
          new Instruction(
              step,
              Actions.of(step),
              registersOf(registers, step.inputs()),
              registersOf(registers, step.results()),
              registersOf(registers, released),
              sizeOf,
              numbers));
    }
    Collections.reverse(instructions);
    this.constants = new Tensor[registers.size()];
    registers.forEach(
        (value, register) ->
            constants[register] = value.constant == null ? null : value.constant.tensor);
  }

  Tensor[] run(Tensor[] inputs, Workspace workspace, @Nullable RunObserver observer) {
    @Nullable Tensor[] values = constants.clone();
    System.arraycopy(inputs, 0, values, 0, inputs.length);
    @Nullable Object[][] buffers = new Object[sizes.size()][];
    for (int i = 0; i < buffers.length; i++) {
      buffers[i] =
          workspace.arrays(sizes.get(i), requireNonNull(memory.counts().get(sizes.get(i))));
    }
    if (observer != null && !instructions.isEmpty()) {
      observer.note("Planned memory: " + memory + ".");
    }
    @Nullable Object[] offered = ArrayPool.places();
    Tensor[][] operands = new Tensor[SHARED_ARRAYS][];
    Arrays.setAll(operands, Tensor[]::new);
    for (Instruction instruction : instructions) {
      Sequence.checkInterrupt();
      long start = observer == null ? 0 : System.nanoTime();
      execute(instruction, values, buffers, offered, operands);
      if (observer != null) {
        report(instruction.step(), System.nanoTime() - start, observer);
      }
    }
    return gather(values, outputs, new Tensor[outputs.length]);
  }

  /**
   * An array is lent to the step, and the buffer then gets whichever array the result has. So one
   * that a kernel has kept for itself is never used again.
   */
  private static void execute(
      Instruction instruction,
      @Nullable Tensor[] values,
      @Nullable Object[][] buffers,
      @Nullable Object[] offered,
      Tensor[][] operands) {
    int count = instruction.inputs().length;
    Tensor[] inputs = count < operands.length ? operands[count] : new Tensor[count];
    int[] sizes = instruction.sizes();
    for (int i = 0; i < sizes.length; i++) {
      if (sizes[i] >= 0) {
        offered[i] = buffers[sizes[i]][instruction.numbers()[i]];
        buffers[sizes[i]][instruction.numbers()[i]] = null;
      }
    }
    Tensor[] results;
    try {
      results = instruction.action().run(gather(values, instruction.inputs(), inputs));
    } catch (IllegalArgumentException e) {
      Node.Call node = instruction.step().origin().node();
      throw node == null ? e : Sequence.inStep(node, Refusals.leaving(node.operator(), e));
    } finally {
      Arrays.fill(offered, null);
      Arrays.fill(inputs, null);
    }
    for (int i = 0; i < results.length; i++) {
      values[instruction.results()[i]] = results[i];
      if (i < sizes.length && sizes[i] >= 0) {
        buffers[sizes[i]][instruction.numbers()[i]] = results[i].storage().array();
      }
    }
    for (int register : instruction.released()) {
      values[register] = null;
    }
  }

  private static Tensor[] gather(@Nullable Tensor[] values, int[] registers, Tensor[] tensors) {
    for (int i = 0; i < tensors.length; i++) {
      tensors[i] = requireNonNull(values[registers[i]]);
    }
    return tensors;
  }

  private static int[] registersOf(Map<Value, Integer> registers, List<Value> values) {
    return values.stream()
        .mapToInt(value -> registers.computeIfAbsent(value, key -> registers.size()))
        .toArray();
  }

  private static void report(Step step, long nanos, RunObserver observer) {
    Node.Call node = step.origin().node();
    String pattern = step.origin().pattern();
    observer.ran(
        node == null ? "" : node.module(),
        describe(step),
        step.results().stream()
            .map(result -> result.type.toString())
            .collect(Collectors.joining(", ")),
        pattern.isEmpty()
            ? ""
            : "by the pattern " + pattern.substring(pattern.lastIndexOf('.') + 1),
        nanos);
  }

  private static String describe(Step step) {
    if (step instanceof Step.Call call) {
      return call.operator().name();
    } else if (step instanceof Step.Loop loop) {
      return "loop(" + String.join(", ", loop.expression().names) + ")";
    } else if (step instanceof Step.CallWithEpilogue both) {
      return describe(both.call()) + " + " + describe(both.loop());
    }
    return "copy";
  }
}
