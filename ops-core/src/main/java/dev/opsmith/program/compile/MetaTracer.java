package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Tensor;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.OperatorDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs calls, bodies and patterns on the Meta backend. The layers of a model repeat, so it
 * remembers each answer for one compilation.
 */
final class MetaTracer {
  /**
   * The calls that some code made. The graph's inputs stand for the distinct values among its
   * arguments.
   *
   * @param returns what it returned, with values in the place of tensors; for a record, its tensors
   *     and lists of them
   */
  record Trace(TypedGraph graph, List<@Nullable Object> returns, boolean isRecord) {}

  private record Answer(@Nullable Trace trace, @Nullable RuntimeException failure) {}

  private final Map<List<?>, Answer> answers = new HashMap<>();
  private @Nullable RuntimeException lastFailure;

  /**
   * Returns the one step for a call, or none for a question about types. It is null if the call is
   * refused, or cannot be typed.
   */
  @Nullable Trace call(RegisteredOperator operator, List<@Nullable Object> arguments) {
    return trace("call", operator, arguments, any -> false);
  }

  /** Returns the calls that a composite comes down to, or null if it cannot be taken apart. */
  @Nullable TypedGraph meaning(RegisteredOperator operator, List<@Nullable Object> arguments) {
    return Trust.hasMeaningfulBody(operator.definition())
        ? opened(operator, trace("meaning", operator, arguments, Trust::hasMeaningfulBody))
        : null;
  }

  /** Does the same, but takes apart only the composites that ask for that. */
  @Nullable TypedGraph inlined(RegisteredOperator operator, List<@Nullable Object> arguments) {
    return Trust.asksToBeInlined(operator.definition())
        ? opened(operator, trace("inlined", operator, arguments, Trust::asksToBeInlined))
        : null;
  }

  /** Returns the calls of a pattern, or null if it refuses these arguments. */
  @Nullable TypedGraph pattern(ExtensionMethod method, List<@Nullable Object> arguments) {
    Trace trace =
        trace(
            List.of(method.owner(), method.index()),
            arguments,
            any -> false,
            given -> method.invoke(method.method(), method.names(), given),
            Collections::singletonList);
    return trace == null || trace.graph().outputs().size() != 1 ? null : trace.graph();
  }

  /** Returns why the last answer was null. */
  String lastRefusal() {
    return lastFailure == null ? "" : String.valueOf(lastFailure.getMessage());
  }

  /**
   * Returns whether the last answer was null because of the arguments, and not because the Meta
   * backend cannot run the code.
   */
  boolean wasRefused() {
    return lastFailure instanceof IllegalArgumentException;
  }

  /** Returns the calls that give a value another shape. */
  TypedGraph reshape(Value value, long[] shape) {
    Code code = given -> ((Tensor) requireNonNull(given[0])).reshape(shape);
    return requireNonNull(
            trace("reshape", List.of(value, shape), any -> false, code, Collections::singletonList))
        .graph();
  }

  private static @Nullable TypedGraph opened(RegisteredOperator operator, @Nullable Trace trace) {
    return trace == null
            || trace.graph().steps().stream()
                .anyMatch(step -> step instanceof Step.Call call && call.operator() == operator)
        ? null
        : trace.graph();
  }

  private @Nullable Trace trace(
      String mode,
      RegisteredOperator operator,
      List<@Nullable Object> arguments,
      Predicate<OperatorDefinition> opens) {
    return trace(
        List.of(mode, operator),
        arguments,
        opens,
        operator::callWithAll,
        operator.definition().returns()::each);
  }

  private interface Code {
    @Nullable Object run(@Nullable Object[] arguments);
  }

  private interface Parts {
    List<@Nullable Object> of(@Nullable Object result);
  }

  private @Nullable Trace trace(
      Object what,
      List<@Nullable Object> arguments,
      Predicate<OperatorDefinition> opens,
      Code code,
      Parts parts) {
    List<Value> actual = CallArguments.valuesIn(arguments);
    List<?> key =
        List.of(
            what,
            CallArguments.key(arguments, value -> List.of(actual.indexOf(value), value.type)));
    Answer answer = answers.get(key);
    if (answer == null) {
      answer = record(arguments, actual, new Recording(opens), code, parts);
      answers.put(key, answer);
    }
    lastFailure = answer.failure();
    return answer.trace();
  }

  private static Answer record(
      List<@Nullable Object> arguments,
      List<Value> actual,
      Recording recording,
      Code code,
      Parts parts) {
    List<Value> inputs = actual.stream().map(value -> Value.of(value.type)).toList();
    List<Tensor> tensors = inputs.stream().map(recording::tensorFor).toList();
    try {
      Object result =
          recording.run(
              () ->
                  code.run(
                      CallArguments.map(arguments, value -> tensors.get(actual.indexOf(value)))
                          .toArray()));
      List<@Nullable Object> returns = parts.of(result).stream().map(recording::symbolFor).toList();
      List<Value> outputs = new ArrayList<>();
      for (Object each : returns) {
        for (Object part : each instanceof List<?> list ? list : Collections.singletonList(each)) {
          if (part instanceof Value value) {
            outputs.add(value);
          }
        }
      }
      return new Answer(
          new Trace(
              new TypedGraph(inputs, recording.steps, outputs), returns, result instanceof Record),
          null);
    } catch (RuntimeException e) {
      // The call then runs as it is written, and throws whatever it has to on real tensors.
      return new Answer(null, e);
    }
  }
}
