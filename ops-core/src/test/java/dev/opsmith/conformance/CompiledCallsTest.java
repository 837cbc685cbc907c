package dev.opsmith.conformance;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Layout;
import dev.opsmith.Operator;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.kernel.Elements;
import dev.opsmith.program.compile.CompiledPlan;
import dev.opsmith.program.compile.Rewriting;
import dev.opsmith.program.graph.Trace;
import dev.opsmith.program.graph.Tracer;
import dev.opsmith.schema.Type;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Each recorded call gives the same inside a compiled program. */
final class CompiledCallsTest {
  @Test
  void withoutRewritingEveryBitIsTheSame() {
    check(
        Rewriting.NONE,
        (actual, expected) -> {
          assertThat(actual.dtype()).isEqualTo(expected.dtype());
          assertThat(actual.shape()).isEqualTo(expected.shape());
          assertThat(Elements.parts(actual).toDoubleArray())
              .isEqualTo(Elements.parts(expected).toDoubleArray());
        });
  }

  @Test
  void rewritingChangesOnlyTheRounding() {
    check(Rewriting.FULL, Results::assertClose);
  }

  private static void check(Rewriting rewriting, BiConsumer<Tensor, Tensor> compare) {
    Cases.checkEach(
        Cases.own().stream().filter(CompiledCallsTest::canBeTraced),
        each -> {
          UnaryOperator<List<Tensor>> function =
              inputs -> {
                Iterator<Tensor> given = inputs.iterator();
                Map<String, Object> arguments = each.arguments();
                arguments.replaceAll(
                    (name, value) ->
                        Tensors.map(value, tensor -> tensor.isNumber() ? tensor : given.next()));
                List<Tensor> results =
                    new ArrayList<>(
                        Results.tensorsIn(Results.returns(each.operator().callNamed(arguments))));
                results.addAll(inputs);
                return results;
              };
          List<Tensor> expected = function.apply(inputsOf(each));
          Trace trace = Tracer.trace(function, inputsOf(each), new int[0]);
          Tensor[] weights = trace.graph().weightsOver(trace.storages());
          Tensor[] actual =
              new CompiledPlan(trace.link(), weights, rewriting)
                  .run(weights, inputsOf(each).toArray(Tensor[]::new));
          for (int i = 0; i < actual.length; i++) {
            compare.accept(actual[i], expected.get(i));
          }
        });
  }

  /** A trace works on copies of its examples, so it cannot name a place in their storage. */
  private static boolean canBeTraced(Case each) {
    Operator operator = each.operator();
    return !each.isRefused()
        && !operator.tags().contains(Tag.RANDOM)
        && !operator.tags().contains(Tag.UNINITIALIZED_RESULT)
        && !operator.schema().toString().matches(".*(storage_offset|sparse).*")
        && operator.schema().returns().stream()
            .allMatch(result -> result.type().kind() == Type.Kind.TENSOR)
        && inputsOf(each).stream().allMatch(input -> input.layout() == Layout.STRIDED)
        && !each.arguments().containsValue(Layout.SPARSE_COO);
  }

  private static List<Tensor> inputsOf(Case each) {
    return Results.tensorsIn(new ArrayList<>(each.arguments().values())).stream()
        .filter(tensor -> !tensor.isNumber())
        .toList();
  }
}
