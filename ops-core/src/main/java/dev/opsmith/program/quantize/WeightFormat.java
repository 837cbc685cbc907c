package dev.opsmith.program.quantize;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.program.graph.Operand;
import java.util.List;
import java.util.Map;

/**
 * How a matrix is stored once it is quantized, and the calls that use it then. A matrix has a row
 * for each output.
 */
public interface WeightFormat {
  /** A format may group rows by any number that divides this. */
  int ROW_GROUP = 32;

  /** One of the tensors that a matrix becomes. Its first dimension follows the matrix's rows. */
  record Part(String suffix, DType dtype, List<Long> shape) {}

  List<Part> parts(long rows, long columns);

  /** Returns the parts of some float32 rows. */
  List<Tensor> quantize(Tensor rows);

  /** Returns the name of the operator for a linear layer, or for an embedding. */
  String operator(boolean isEmbedding);

  /** Returns that operator's arguments which describe the matrix, given the values of its parts. */
  Map<String, Operand> arguments(boolean isEmbedding, List<Operand> parts, long rows, long columns);
}
