package dev.opsmith.conformance;

import dev.opsmith.DType;
import dev.opsmith.Operator;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.testing.OpCheck;
import dev.opsmith.testing.OpCheck.Promise;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/** The promises that a few built-in operators are not meant to keep. */
final class Excuses {

  private static final Set<String> READ_STRIDES =
      Set.of("aten::as_strided", "aten::_assert_tensor_metadata");

  /** Their gradients are meant to differ from the slope. */
  private static final Set<String> NOT_THE_SLOPE = Set.of("aten::detach", "aten::embedding");

  private Excuses() {}

  static OpCheck checkOf(Operator operator) {
    OpCheck check = OpCheck.of(operator);
    check = READ_STRIDES.contains(operator.name()) ? check.skipping(Promise.STRIDES) : check;
    return NOT_THE_SLOPE.contains(operator.name()) ? check.skipping(Promise.GRADIENTS) : check;
  }

  /** Returns whether PyTorch's recorded result is one that docs/differences.md calls wrong. */
  static boolean isKnownDifference(Case recorded) {
    String name = recorded.operator().name();
    Map<String, Object> arguments =
        name.matches(".*(polygamma|bessel_[jy][01])") ? recorded.arguments() : Map.of();
    if (!(arguments.get("self") instanceof Tensor x)) {
      return false;
    }
    return name.endsWith("polygamma")
        ? arguments.get("n").equals(Scalar.of(1))
            && Arrays.stream(x.toDoubleArray())
                .anyMatch(each -> each < 0 && each == Math.rint(each))
        : name.matches(".*_bessel_[jy][01]")
            && !name.contains("spherical")
            && x.dtype() == DType.FLOAT64
            && Arrays.stream(x.toDoubleArray()).anyMatch(each -> Math.abs(each) > 5);
  }
}
