package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notices when a formula's result depends on a tensor in a way that no history shows. */
public interface FormulaWatch {
  /**
   * Runs a formula on these tensors, which no other thread has.
   *
   * @return what it did that cannot be differentiated, such as "calls toFloatArray()", or null
   */
  @Nullable String run(List<Tensor> given, Runnable formula);
}
