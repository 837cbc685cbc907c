package dev.opsmith.program.graph;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The built-in operators that serve a name from another of PyTorch's libraries, if nothing else
 * does.
 */
final class StandIns {
  /** Ours has the same name in its own namespace. */
  private static final Set<String> NAMES =
      Set.of(
          "torchvision::nms",
          "torchvision::roi_align",
          "quantized_decomposed::choose_qparams.tensor",
          "quantized_decomposed::dequantize_per_channel",
          "quantized_decomposed::dequantize_per_tensor",
          "quantized_decomposed::dequantize_per_tensor.tensor",
          "quantized_decomposed::quantize_per_channel",
          "quantized_decomposed::quantize_per_tensor",
          "quantized_decomposed::quantize_per_tensor.tensor");

  private StandIns() {}

  /** Returns null for a name that has none. */
  static @Nullable String of(String name) {
    return NAMES.contains(name) ? "opsmith" + name.substring(name.indexOf("::")) : null;
  }
}
