package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Tensor;
import dev.opsmith.program.graph.Sequence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The compiled form of some entries of a sequence, for one signature of the values that they start
 * with.
 */
final class Segment {
  /** The first entry after it. That one, if there is any, has to run as it is written. */
  final int end;

  private final int[] inputSlots;
  private final int[] outputSlots;
  private final int[] freedSlots;
  private final Map<Integer, Object> numbers = new HashMap<>();
  private final CompiledSteps steps;

  /**
   * Takes, for each slot that is live at the start, a {@link Value}, a number that is known, or
   * null.
   */
  Segment(
      Sequence sequence,
      int start,
      @Nullable Object[] given,
      BiFunction<TypedGraph, MetaTracer, TypedGraph> passes) {
    List<Sequence.Entry> entries = sequence.entries();
    @Nullable Object[] symbols = given.clone();
    MetaTracer tracer = new MetaTracer();
    Typing typing = new Typing(tracer, symbols);
    int at = start;
    while (at < entries.size() && typing.add(entries.get(at))) {
      at++;
    }
    this.end = at;
    int[] changed =
        IntStream.of(sequence.liveBefore(end))
            .filter(slot -> symbols[slot] != given[slot])
            .toArray();
    this.inputSlots =
        IntStream.range(0, given.length)
            .filter(slot -> given[slot] instanceof Value value && value.constant == null)
            .toArray();
    this.outputSlots =
        IntStream.of(changed).filter(slot -> symbols[slot] instanceof Value).toArray();
    IntStream.of(changed)
        .filter(slot -> !(symbols[slot] instanceof Value))
        .forEach(slot -> numbers.put(slot, requireNonNull(symbols[slot])));
    this.freedSlots =
        entries.subList(start, end).stream()
            .flatMapToInt(entry -> IntStream.of(entry.freed()))
            .filter(slot -> given[slot] != null)
            .toArray();
    this.steps =
        new CompiledSteps(
            passes.apply(
                new TypedGraph(
                    valuesAt(inputSlots, given), typing.steps(), valuesAt(outputSlots, symbols)),
                tracer));
  }

  void run(@Nullable Object[] values, Workspace workspace, @Nullable RunObserver observer) {
    Tensor[] inputs = new Tensor[inputSlots.length];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = (Tensor) requireNonNull(values[inputSlots[i]]);
    }
    Tensor[] outputs = steps.run(inputs, workspace, observer);
    for (int slot : freedSlots) {
      values[slot] = null;
    }
    for (int i = 0; i < outputs.length; i++) {
      values[outputSlots[i]] = outputs[i];
    }
    numbers.forEach((slot, number) -> values[slot] = number);
  }

  private static List<Value> valuesAt(int[] slots, @Nullable Object[] symbols) {
    return IntStream.of(slots).mapToObj(slot -> (Value) requireNonNull(symbols[slot])).toList();
  }
}
