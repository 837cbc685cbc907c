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
import java.util.stream.Stream;

/** The promises that a few built-in operators are not meant to keep. */
final class Excuses {

  private static final Set<String> READ_STRIDES =
      Set.of(
          "aten::as_strided",
          "aten::_assert_tensor_metadata",
          "aten::sym_is_contiguous",
          "aten::sym_storage_offset",
          "aten::sym_stride.int");

  /**
   * Their gradients are meant to differ from the slope. The solvers among them read one triangle of
   * a matrix, but give both a gradient, as PyTorch's do.
   */
  private static final Set<String> NOT_THE_SLOPE =
      Set.of(
          "aten::detach",
          "aten::embedding",
          "aten::cholesky",
          "aten::cholesky_inverse",
          "aten::cholesky_solve",
          "aten::linalg_cholesky",
          "aten::linalg_cholesky_ex",
          "aten::_linalg_eigh",
          "aten::linalg_eigh",
          "aten::linalg_eigvalsh");

  private Excuses() {}

  static OpCheck checkOf(Operator operator) {
    OpCheck check = OpCheck.of(operator);
    check = READ_STRIDES.contains(operator.name()) ? check.skipping(Promise.STRIDES) : check;
    return NOT_THE_SLOPE.contains(operator.name()) ? check.skipping(Promise.GRADIENTS) : check;
  }

  /**
   * Returns whether arbitrary arguments can leave no slope to agree with. The recorded calls still
   * check these gradients.
   */
  static boolean hasNoSlopeForSomeArguments(Operator operator) {
    return Stream.of(
            // It may reach beyond its argument, and so beyond the copy whose slope is taken.
            "as_strided",
            // Among three equal elements, moving one changes nothing.
            "(nan)?(median|quantile)",
            // An option scales the gradient on purpose, or reads one triangle.
            "_?embedding_bag.*|linalg_pinv",
            // A matrix may be singular, or its factors may not be unique.
            "_?linalg_(slogdet|cond|svd)|logdet")
        .anyMatch(names -> operator.name().matches("aten::(" + names + ")(\\..*)?"));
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
