package dev.opsmith.program.compile;

import dev.opsmith.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tensor that is the same in every run: a weight, or the result of calls on weights. Two are
 * equal only if they are one object.
 */
final class Constant {
  /** How it is computed. Holding this keeps its entry in the table of {@link ConstantFolding}. */
  final List<?> recipe;

  /** Null as long as it has only been needed on the way to other constants. */
  volatile @Nullable Tensor tensor;

  Constant(List<?> recipe) {
    this.recipe = recipe;
  }

  static Constant of(Tensor weight) {
    Constant constant = new Constant(List.of());
    constant.tensor = weight;
    return constant;
  }
}
