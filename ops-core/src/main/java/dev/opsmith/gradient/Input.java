package dev.opsmith.gradient;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.Node.Edge;
import dev.opsmith.state.TensorServices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A tensor that had a history when a call took it, as the element of this number of an argument.
 */
@SuppressWarnings("ArrayRecordComponent") // Inputs are never compared.
record Input(int element, Edge edge, long[] shape, DType dtype, Device device) {
  /** Takes a tensor, a list of them, or null. */
  static List<Input> in(@Nullable Object argument) {
    List<?> elements =
        argument instanceof List<?> list ? list : Collections.singletonList(argument);
    List<Input> found = new ArrayList<>();
    for (int i = 0; i < elements.size(); i++) {
      if (elements.get(i) instanceof Tensor tensor) {
        Edge edge = History.edgeOf(tensor);
        if (edge != null) {
          found.add(new Input(i, edge, tensor.shape(), tensor.dtype(), tensor.device()));
        }
      }
    }
    return found;
  }

  Tensor zeros() {
    // A new array holds zeros already, so the operator is called only where someone could see that.
    return device.equals(Device.CPU) && !TensorServices.INSTANCE.isIntercepting()
        ? Tensor.zeros(dtype, shape)
        : Ops.zeros(shape, dtype, null, device);
  }

  /**
   * Undoes broadcasting, casts and moves. Returns null if this input does not broadcast to the
   * gradient's shape.
   */
  @Nullable Tensor fit(Tensor gradient) {
    Tensor fitted = gradient.layout() == Layout.STRIDED ? gradient : gradient.toDense();
    long[] given = fitted.shape();
    if (!Arrays.equals(given, shape)) {
      int added = given.length - shape.length;
      long[] stretched =
          IntStream.range(0, given.length)
              .filter(dim -> added < 0 || dim < added || given[dim] != shape[dim - added])
              .asLongStream()
              .toArray();
      if (added < 0
          || LongStream.of(stretched)
              .anyMatch(dim -> dim >= added && shape[(int) dim - added] != 1)) {
        return null;
      }
      fitted = fitted.sum(stretched).view(shape);
    }
    return fitted.dtype() == dtype && fitted.device().equals(device)
        ? fitted
        : fitted.to(device, dtype);
  }
}
