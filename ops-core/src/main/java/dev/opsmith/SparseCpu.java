package dev.opsmith;

/**
 * The backend for sparse tensors on the Java heap. A sparse tensor stores only some of its
 * elements, each with its coordinates, and the other elements are zero. Create one with {@code
 * Ops.sparseCooTensor} or {@code toSparse}.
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

  /**
   * Always throws {@link UnsupportedOperationException}, because a sparse tensor cannot be
   * allocated first and filled in later.
   */
  @Override
  public Storage allocate(DType dtype, long size) {
    throw new UnsupportedOperationException(
        "a sparse tensor cannot be filled in; make one with sparse_coo_tensor or to_sparse");
  }
}
