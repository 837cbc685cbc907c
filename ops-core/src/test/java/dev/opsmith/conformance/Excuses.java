package dev.opsmith.conformance;

import dev.opsmith.Operator;
import dev.opsmith.testing.OpCheck;
import dev.opsmith.testing.OpCheck.Promise;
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
}
