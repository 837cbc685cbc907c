package dev.opsmith.program.compile;

import dev.opsmith.annotation.Tag;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.program.graph.Node;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of a typed graph. Only {@link PointwiseFusion}, which is the last pass, makes loops. */
sealed interface Step {
  /** Returns the values that it reads, each once. */
  List<Value> inputs();

  List<Value> results();

  Origin origin();

  /** Returns whether it has no effect but its results, which follow from its inputs. */
  default boolean isPure() {
    return true;
  }

  /**
   * Where a step came from.
   *
   * @param node null inside a body that has not been put into a program yet
   * @param pattern the method whose pattern was replaced, or else empty
   */
  record Origin(Node.@Nullable Call node, String pattern) {
    static final Origin NONE = new Origin(null, "");
  }

  /**
   * Calls an operator, with all the arguments of its schema. The results are all the tensors that
   * it returns.
   */
  record Call(
      RegisteredOperator operator,
      List<@Nullable Object> arguments,
      List<Value> results,
      boolean isPure,
      Origin origin)
      implements Step {
    @Override
    public List<Value> inputs() {
      return CallArguments.valuesIn(arguments);
    }

    OperatorDefinition definition() {
      return operator.definition();
    }

    boolean has(Tag tag) {
      return definition().tags().has(tag);
    }

    /** Returns the values that it writes to. */
    List<Value> targets() {
      int[] written = isPure ? new int[0] : definition().positions().writtenBy(arguments.toArray());
      return written.length == 0
          ? List.of()
          : CallArguments.valuesIn(IntStream.of(written).mapToObj(arguments::get).toList());
    }

    /** Returns whether it only makes views. */
    boolean isView() {
      return isPure && !results.isEmpty() && results.stream().allMatch(Value::isView);
    }

    /** Returns whether its result has the very elements of its first argument. */
    boolean isPlainCopy() {
      return isPure
          && has(Tag.COPY)
          && results.size() == 1
          && arguments.get(0) instanceof Value source
          && source.type.hasElementsLike(results.get(0).type);
    }

    /**
     * Returns whether it names places in a storage, as {@code as_strided} does, and so depends on
     * its input's layout.
     */
    boolean addressesStorage() {
      return definition().binder().names().contains("storage_offset");
    }
  }

  /** Copies a value into a new one of another layout. */
  record Copy(Value source, Value result, Origin origin) implements Step {
    @Override
    public List<Value> inputs() {
      return List.of(source);
    }

    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /** Computes several pointwise calls in one pass. */
  record Loop(FusedExpression expression, List<Value> inputs, Value result, Origin origin)
      implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /**
   * Makes a call, and runs a loop in place on the storage of its result.
   *
   * @param fed the loop's input that is a view of all of that storage
   */
  record CallWithEpilogue(Call call, Loop loop, Value fed) implements Step {
    @Override
    public List<Value> inputs() {
      return Stream.concat(
              call.inputs().stream(), loop.inputs().stream().filter(input -> input != fed))
          .distinct()
          .toList();
    }

    @Override
    public List<Value> results() {
      return loop.results();
    }

    @Override
    public Origin origin() {
      return call.origin();
    }
  }
}
