package dev.opsmith.kernel;

import dev.opsmith.Tensor;
import dev.opsmith.shape.LoopNest;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Iterates over tensors one {@link Line} at a time, as a reduction, a softmax, a sort or a gather
 * does.
 */
public final class Lines {
  private static final double NANOS_PER_ELEMENT = 3;

  private Lines() {}

  /**
   * Calls {@code body} with one {@link Line} of each tensor, for each position in the dimensions
   * that the lines do not run along. The tensors must have the same sizes in those dimensions, but
   * their lines may differ in length. The calls run on several threads if there is enough work.
   *
   * @param along for each dimension, whether the lines run along it, as returned by {@link
   *     Arguments#dims}
   */
  public static void forEach(boolean[] along, Consumer<Line[]> body, Tensor... tensors) {
    int[] inner = IntStream.range(0, along.length).filter(dim -> along[dim]).toArray();
    int[] outer = IntStream.range(0, along.length).filter(dim -> !along[dim]).toArray();
    long[][] strides = new long[tensors.length][];
    LoopNest[] nests = new LoopNest[tensors.length];
    double elements = 0;
    for (int i = 0; i < tensors.length; i++) {
      Tensor tensor = tensors[i];
      boolean fits =
          tensor.dim() == along.length
              && IntStream.of(outer).allMatch(dim -> tensor.size(dim) == tensors[0].size(dim));
      Arguments.require(fits, "Lines", "%s and %s differ outside their lines", tensors[0], tensor);
      strides[i] = tensor.strides();
      nests[i] = new LoopNest(inner, tensor.shape(), new long[][] {strides[i]});
      elements += (double) nests[i].count();
    }
    LoopNest positions = new LoopNest(outer, tensors[0].shape(), strides);
    long count = elements == 0 ? 0 : positions.count();
    Arguments.check(count <= Integer.MAX_VALUE, "%s has too many lines, %s", tensors[0], count);
    Parallel.forEach(
        (int) count,
        NANOS_PER_ELEMENT * elements,
        (from, to) -> {
          Line[] lines = new Line[tensors.length];
          for (int i = 0; i < lines.length; i++) {
            lines[i] = new Line(tensors[i].storage(), nests[i]);
          }
          for (int position = from; position < to; position++) {
            for (int i = 0; i < lines.length; i++) {
              lines[i].moveTo((int) tensors[i].storageOffset() + positions.offset(i, position));
            }
            body.accept(lines);
          }
        });
  }
}
