package dev.opsmith.program.quantize;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.extra.OpsmithOps;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.program.graph.Operand;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Stores what {@code opsmith::quantize_int4} returns. */
public final class Int4Format implements WeightFormat {
  @Override
  public List<Part> parts(long rows, long columns) {
    Tensor packed =
        OpsmithOps.quantizeInt4(Outputs.allocateOn(Device.META, DType.FLOAT32, rows, columns));
    return List.of(new Part("", packed.dtype(), LongStream.of(packed.shape()).boxed().toList()));
  }

  @Override
  public List<Tensor> quantize(Tensor rows) {
    return List.of(OpsmithOps.quantizeInt4(rows));
  }

  @Override
  public String operator(boolean isEmbedding) {
    return isEmbedding ? "opsmith::int4_embedding" : "opsmith::int4_linear";
  }

  @Override
  public Map<String, Operand> arguments(
      boolean isEmbedding, List<Operand> parts, long rows, long columns) {
    return isEmbedding
        ? Map.of(
            "weight",
            parts.get(0),
            "rows",
            new Operand.Constant(rows),
            "columns",
            new Operand.Constant(columns))
        : Map.of("weight", parts.get(0), "rows", new Operand.Constant(rows));
  }
}
