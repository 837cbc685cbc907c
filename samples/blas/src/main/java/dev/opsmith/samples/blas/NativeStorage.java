package dev.opsmith.samples.blas;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import java.lang.ref.Reference;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;

/** Elements outside the Java heap. JavaCPP frees them once this has been collected. */
final class NativeStorage extends Storage {
  private final BytePointer memory;

  NativeStorage(Backend backend, DType dtype, long size) {
    super(backend, dtype, size);
    memory = new BytePointer(Math.max(1, size) * dtype.bytes());
  }

  static FloatPointer floatsOf(Tensor tensor) {
    return new FloatPointer(((NativeStorage) tensor.storage()).memory)
        .position(tensor.storageOffset());
  }

  static DoublePointer doublesOf(Tensor tensor) {
    return new DoublePointer(((NativeStorage) tensor.storage()).memory)
        .position(tensor.storageOffset());
  }

  @Override
  public void copyToCpu(long offset, Storage target) {
    try {
      switch (dtype()) {
        case FLOAT32 -> new FloatPointer(memory).position(offset).get(target.floats());
        case FLOAT64 -> new DoublePointer(memory).position(offset).get(target.doubles());
        case INT32 -> new IntPointer(memory).position(offset).get(target.ints());
        case INT64 -> new LongPointer(memory).position(offset).get(target.longs());
        default -> // The backend supports no other dtype but bool.
            IntStream.range(0, (int) target.size())
                .forEach(i -> target.setLong(i, memory.get(offset + i)));
      }
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void copyFromCpu(long offset, Storage source) {
    try {
      switch (dtype()) {
        case FLOAT32 -> new FloatPointer(memory).position(offset).put(source.floats());
        case FLOAT64 -> new DoublePointer(memory).position(offset).put(source.doubles());
        case INT32 -> new IntPointer(memory).position(offset).put(source.ints());
        case INT64 -> new LongPointer(memory).position(offset).put(source.longs());
        default -> // The backend supports no other dtype but bool.
            IntStream.range(0, (int) source.size())
                .forEach(i -> memory.put(offset + i, (byte) source.getLong(i)));
      }
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
