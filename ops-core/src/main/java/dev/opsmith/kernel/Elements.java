package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.shape.Shapes;
import java.util.Arrays;

/** Moves elements of any dtype, so that kernels which only move data are written once. */
public final class Elements {
  private static final double NANOS_PER_ELEMENT = 0.5;

  private Elements() {}

  /**
   * Copies a tensor into one of its shape, casting as {@link Storage#set} does. They may overlap.
   */
  public static void copy(Tensor source, Tensor target) {
    Runs.over(target, apartFrom(target, source)).forEach(NANOS_PER_ELEMENT, () -> Elements::copy);
  }

  private static void copy(Run run) {
    copy(
        run.storages[1],
        run.offsets[1],
        run.strides[1],
        run.storages[0],
        run.offsets[0],
        run.strides[0],
        run.length);
  }

  /** Returns whether the stretches of storage that two tensors span intersect. */
  public static boolean mayOverlap(Tensor a, Tensor b) {
    return a.storage().asReal().array() == b.storage().asReal().array()
        && a.numel() > 0
        && b.numel() > 0
        && startInBytes(a) < endInBytes(b)
        && startInBytes(b) < endInBytes(a);
  }

  private static long startInBytes(Tensor tensor) {
    return tensor.storageOffset() * tensor.dtype().bytes();
  }

  private static long endInBytes(Tensor tensor) {
    return startInBytes(tensor) + span(tensor) * tensor.dtype().bytes();
  }

  /**
   * Returns an input of the target's shape that an element-by-element write to the target cannot
   * disturb: the input itself if they are apart or the very same view, and otherwise a copy.
   */
  static Tensor apartFrom(Tensor target, Tensor input) {
    if (!mayOverlap(target, input)
        || (target.dtype() == input.dtype()
            && target.storageOffset() == input.storageOffset()
            && Arrays.equals(target.strides(), input.strides()))) {
      return input;
    }
    Tensor copy = Tensor.zeros(input.dtype(), input.shape());
    copy(input, copy);
    return copy;
  }

  /** Copies evenly spaced elements, which must not overlap their target. */
  public static void copy(
      Storage source, int from, int fromStride, Storage target, int to, int toStride, int length) {
    DType dtype = target.dtype();
    boolean areAdjacent = fromStride == 1 && toStride == 1;
    boolean areReal = !dtype.isComplex() && !source.dtype().isComplex();
    if (source.dtype() == dtype && areAdjacent) {
      int parts = areReal ? 1 : 2;
      System.arraycopy(
          source.asReal().array(),
          from * parts,
          target.asReal().array(),
          to * parts,
          length * parts);
    } else if (areReal && fromStride == 0 && toStride == 1 && length > 0) {
      target.set(to, source, from);
      for (int done = 1; done < length; done += Math.min(done, length - done)) {
        System.arraycopy(
            target.array(), to, target.array(), to + done, Math.min(done, length - done));
      }
    } else if (source.dtype() == dtype && dtype == DType.FLOAT32) {
      // The commonest cases have loops of their own, with no switch on the dtypes.
      float[] in = source.floats();
      float[] out = target.floats();
      for (int i = 0; i < length; i++) {
        out[to + i * toStride] = in[from + i * fromStride];
      }
    } else if (source.dtype() == dtype && dtype == DType.FLOAT64) {
      double[] in = source.doubles();
      double[] out = target.doubles();
      for (int i = 0; i < length; i++) {
        out[to + i * toStride] = in[from + i * fromStride];
      }
    } else if (!(areReal && areAdjacent && Casts.cast(source, from, target, to, length))) {
      for (int i = 0; i < length; i++) {
        target.set(to + i * toStride, source, from + i * fromStride);
      }
    }
  }

  /**
   * Returns a view of a complex tensor's real and imaginary parts, along a new last dimension of
   * size 2. A real tensor is returned as it is. Unlike {@code viewAsReal}, this calls no operator.
   */
  public static Tensor parts(Tensor tensor) {
    if (!tensor.dtype().isComplex()) {
      return tensor;
    }
    int dims = tensor.dim();
    long[] shape = Arrays.copyOf(tensor.shape(), dims + 1);
    long[] strides = new long[dims + 1];
    shape[dims] = 2;
    Arrays.setAll(strides, dim -> dim == dims ? 1 : 2 * tensor.stride(dim));
    return Tensor.over(tensor.storage().asReal(), 2 * tensor.storageOffset(), shape, strides);
  }

  /** Returns how many places of storage there are from a tensor's first element to its last. */
  public static long span(Tensor tensor) {
    return Shapes.span(tensor.shape(), tensor.strides());
  }
}
