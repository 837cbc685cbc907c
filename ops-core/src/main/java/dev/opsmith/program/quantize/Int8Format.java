package dev.opsmith.program.quantize;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.program.graph.Operand;
import java.util.List;
import java.util.Map;

/** Scales each row so that its largest magnitude becomes 127. */
public final class Int8Format implements WeightFormat {
  @Override
  public List<Part> parts(long rows, long columns) {
    return List.of(
        new Part("", DType.INT8, List.of(rows, columns)),
        new Part("_scales", DType.FLOAT32, List.of(rows)));
  }

  @Override
  public List<Tensor> quantize(Tensor rows) {
    Tensor scales =
        rows.abs().amax(new long[] {1}, false).div(Byte.MAX_VALUE).clampMin(Float.MIN_NORMAL);
    double largest = scales.max().getDouble();
    Arguments.check(
        Double.isFinite(largest), "the weight holds %s, which cannot be quantized", largest);
    return List.of(rows.div(scales.unsqueeze(1)).round_().to(DType.INT8), scales);
  }

  @Override
  public String operator(boolean isEmbedding) {
    return isEmbedding ? "opsmith::int8_embedding" : "opsmith::int8_linear";
  }

  @Override
  public Map<String, Operand> arguments(
      boolean isEmbedding, List<Operand> parts, long rows, long columns) {
    return Map.of("weight", parts.get(0), "scales", parts.get(1));
  }
}
