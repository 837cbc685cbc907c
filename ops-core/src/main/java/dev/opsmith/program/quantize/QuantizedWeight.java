package dev.opsmith.program.quantize;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.program.archive.Archive;
import java.io.IOException;
import java.util.List;

/**
 * A matrix that is quantized.
 *
 * @param isTransposed whether the model's weight has a column for each output, and not a row
 * @param dtype what the model computes with
 */
record QuantizedWeight(Stretch stretch, boolean isTransposed, DType dtype, WeightFormat format) {
  private static final int ELEMENTS_AT_A_TIME = 1 << 16;

  long rows() {
    return stretch.weights().get(0).shape().get(isTransposed ? 1 : 0);
  }

  long columns() {
    return stretch.weights().get(0).shape().get(isTransposed ? 0 : 1);
  }

  List<WeightFormat.Part> parts() {
    return format.parts(rows(), columns());
  }

  /**
   * Reads the stretch into flat tensors for the parts. Unless the file has it column by column,
   * only a few rows are ever at full width.
   */
  void read(Archive.ElementSource elements, DType stored, List<Tensor> targets) throws IOException {
    boolean isByRows = stretch.weights().get(0).strides().get(isTransposed ? 0 : 1) == 1;
    Tensor whole = isByRows ? null : elements.fill(Tensor.zeros(stored, columns(), rows())).t();
    long step =
        Math.max(1, ELEMENTS_AT_A_TIME / WeightFormat.ROW_GROUP / columns())
            * WeightFormat.ROW_GROUP;
    long[] filled = new long[targets.size()];
    for (long row = 0; row < rows(); row += step) {
      long count = Math.min(step, rows() - row);
      List<Tensor> parts =
          quantize(
              whole == null
                  ? elements.fill(Tensor.zeros(DType.FLOAT32, count, columns()))
                  : whole.narrow(0, row, count).to(DType.FLOAT32));
      for (int i = 0; i < filled.length; i++) {
        targets.get(i).narrow(0, filled[i], parts.get(i).numel()).copy_(parts.get(i).flatten());
        filled[i] += parts.get(i).numel();
      }
    }
  }

  private List<Tensor> quantize(Tensor rows) throws IOException {
    try {
      return format.quantize(rows);
    } catch (IllegalArgumentException e) {
      throw new IOException("in " + stretch.weights().get(0).source() + ", " + e.getMessage(), e);
    }
  }
}
