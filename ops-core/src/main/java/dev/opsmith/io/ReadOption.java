package dev.opsmith.io;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.element.ElementType;
import dev.opsmith.io.binary.ElementCodec;
import java.util.List;

/** A choice of how to read a file. More may be added. */
public enum ReadOption {
  /** Reads float16 and bfloat16 as float32, which takes twice the memory. */
  WIDEN_HALVES,

  /**
   * Reads uint8, int8 and int16 as they are, which is recommended. They are otherwise read as
   * int32.
   */
  KEEP_DTYPES;

  /** Returns room for some of a file's elements, in the dtype that these options read them as. */
  static Tensor allocate(ElementType type, long bytes, ReadOption... options) {
    DType dtype = ElementCodec.dtypeOf(type);
    List<ReadOption> given = List.of(options);
    boolean widens =
        dtype.isInteger() ? !given.contains(KEEP_DTYPES) : given.contains(WIDEN_HALVES);
    return Tensor.zeros(widens ? dtype.computeType() : dtype, bytes / type.bytes);
  }
}
