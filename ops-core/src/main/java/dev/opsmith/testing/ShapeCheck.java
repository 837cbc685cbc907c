package dev.opsmith.testing;

import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.derived.CallShapes;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds a call's results to what its operator declares, and to what the Meta backend gives. */
final class ShapeCheck {
  private ShapeCheck() {}

  static List<String> faults(SampleCall call, Map<String, ? extends @Nullable Object> given) {
    if (!(call.operator() instanceof RegisteredOperator operator)) {
      return List.of();
    }
    OperatorDefinition definition = operator.definition();
    List<String> faults = new ArrayList<>();
    if (!definition.shapes().results().isEmpty()) {
      CallShapes declared = CallShapes.check(definition, definition.binder().bindNamed(given));
      for (int i = 0; i < call.returns().size(); i++) {
        long[] shape = declared.resultShape(i);
        if (call.returns().get(i) instanceof Tensor result
            && !(result.dtype() == declared.resultDtype(i) && fits(result, shape))) {
          faults.add(
              "returns %s, but declares %s, which is %s %s here"
                  .formatted(
                      Values.typesIn(result).get(0),
                      definition.shapes().results().get(i),
                      declared.resultDtype(i),
                      Arrays.toString(shape).replace("-1", "_")));
        }
      }
    }
    boolean isStrided =
        Tensors.in(new ArrayList<>(given.values())).stream()
            .allMatch(each -> each.layout() == Layout.STRIDED);
    if (isStrided && definition.kernelFor(Meta.class) != null) {
      compareWithMeta(call, given).ifPresent(faults::add);
    }
    return faults;
  }

  private static Optional<String> compareWithMeta(
      SampleCall call, Map<String, ? extends @Nullable Object> given) {
    try {
      SampleCall onMeta =
          SampleCall.run(
              call.operator(),
              Values.on(Device.META, call.operator(), given),
              (argument, tensor) -> tensor);
      return Values.haveSameTypes(call.outcome(), onMeta.outcome())
          ? Optional.empty()
          : Optional.of(
              "gives %s, but %s on the Meta backend"
                  .formatted(Values.typesIn(call.outcome()), Values.typesIn(onMeta.outcome())));
    } catch (UnsupportedOperationException needsData) {
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of("fails on the Meta backend: " + e);
    }
  }

  private static boolean fits(Tensor result, long[] shape) {
    return result.dim() == shape.length
        && IntStream.range(0, shape.length)
            .allMatch(dim -> shape[dim] < 0 || shape[dim] == result.size(dim));
  }
}
