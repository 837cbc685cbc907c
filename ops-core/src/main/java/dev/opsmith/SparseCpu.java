package dev.opsmith;

/**
 * Tensors on the Java heap that store only some of their elements, each with its coordinates. The
 * others are zero. {@code Ops.sparseCooTensor} and {@code toSparse} make one.
 */
public final class SparseCpu implements Backend {
  /** Creates the backend. It has no state. */
  public SparseCpu() {}

  @Override
  public Device device() {
    return Device.CPU;
  }

  @Override
  public Layout layout() {
    return Layout.SPARSE_COO;
  }

  @Override
  public boolean supports(DType dtype) {
    return !dtype.isComplex();
  }

  /** Refuses: a sparse tensor has no room that could be filled later. */
  @Override
  public Storage allocate(DType dtype, long size) {
    throw new UnsupportedOperationException(
        "a sparse tensor cannot be filled in; make one with sparse_coo_tensor or to_sparse");
  }
}
