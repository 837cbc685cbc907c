package dev.opsmith.cli;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Device;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.program.graph.Graph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Makes up Meta tensors that a model accepts as its inputs. */
final class SampleInputs {
  private static final int LARGEST_SAMPLE_SIZE = 1 << 16;

  private SampleInputs() {}

  /** Gives each free size the least value above 1 that the model's conditions allow. */
  static Tensor[] of(Graph graph) {
    Map<String, Scalar> sizes = new HashMap<>();
    Function<String, Scalar> sizeOf = name -> requireNonNull(sizes.get(name));
    List<String> variables =
        graph.inputs().stream()
            .flatMap(port -> port.shape().stream())
            .flatMap(SizeExpression::variables)
            .distinct()
            .toList();
    for (String variable : variables) {
      sizes.put(variable, Scalar.of(1));
      List<SizeExpression> decided =
          graph.conditions().stream()
              .filter(each -> each.variables().allMatch(sizes::containsKey))
              .toList();
      long size =
          LongStream.rangeClosed(2, LARGEST_SAMPLE_SIZE)
              .filter(
                  tried ->
                      decided.stream()
                          .allMatch(
                              each ->
                                  each.evaluate(
                                          name ->
                                              name.equals(variable)
                                                  ? Scalar.of(tried)
                                                  : sizeOf.apply(name))
                                      .booleanValue()))
              .findFirst()
              .orElse(1);
      sizes.put(variable, Scalar.of(size));
    }
    return graph.inputs().stream()
        .map(
            port ->
                Outputs.allocateOn(
                    Device.META,
                    port.dtype(),
                    port.shape().stream()
                        .mapToLong(size -> size.evaluate(sizeOf).longValue())
                        .toArray()))
        .toArray(Tensor[]::new);
  }
}
