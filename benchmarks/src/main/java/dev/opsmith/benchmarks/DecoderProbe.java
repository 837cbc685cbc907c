package dev.opsmith.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Row;
import dev.opsmith.program.Program;
import dev.opsmith.program.ProgramLoader;
import dev.opsmith.program.Quantization;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Measures a decoder in one format. It sums an array of the weights' size in the same rounds,
 * because the bandwidth that a shared machine gives us varies.
 */
final class DecoderProbe {
  static final int PROMPT = 128;
  static final int TOKENS = 64;
  private static final int ROUNDS = 12;
  private static final int SUMS = 8;

  private DecoderProbe() {}

  /**
   * Prints the nanoseconds of a prompt, of a token and of a sum; then the live heap without the
   * caches over the weights, and the bytes that a token allocates.
   */
  public static void main(String[] arguments) throws IOException {
    ProgramLoader loader =
        arguments[1].equals("bfloat16")
            ? Program.loader()
            : Program.loader().quantize(Quantization.valueOf(arguments[1]));
    Program decoder = loader.load(Path.of(arguments[0], "model.pt2"));
    long weights = bytesOf(decoder, false);
    long caches = bytesOf(decoder, true);
    double[] least = measure(decoder, weights);
    try {
      double heap = (double) (Serving.liveHeap() - caches) / (double) weights;
      DoubleStream.of(least[0], least[1], least[2], heap, least[3]).forEach(System.out::println);
    } finally {
      Reference.reachabilityFence(decoder);
    }
  }

  private static double[] measure(Program decoder, long weights) {
    float[] array = new float[(int) (weights / Float.BYTES)];
    Arrays.fill(array, 1);
    Row row = Row.wrap(array, 0, array.length);
    double[] least = new double[4];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    for (int round = 0; round < ROUNDS; round++) {
      decoder.reset();
      double prompt = meanNanos(1, i -> run(decoder, 0, PROMPT));
      long before = allocatedBytes();
      double token = meanNanos(TOKENS, i -> run(decoder, PROMPT + i, 1));
      double bytes = (double) (allocatedBytes() - before) / TOKENS;
      double[] figures = {
        prompt, token, meanNanos(SUMS, i -> array[i] = (float) Math.signum(row.sum())), bytes
      };
      Arrays.setAll(least, i -> Math.min(least[i], figures[i]));
    }
    return least;
  }

  private static void run(Program decoder, int start, int count) {
    Tensor positions = Tensor.of(LongStream.range(start, start + count).toArray());
    decoder.run(positions.unsqueeze(0), positions);
  }

  private static double meanNanos(int count, IntConsumer work) {
    long start = System.nanoTime();
    IntStream.range(0, count).forEach(work);
    return (double) (System.nanoTime() - start) / count;
  }

  private static long allocatedBytes() {
    return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
  }

  /** Tied weights count once. */
  private static long bytesOf(Program decoder, boolean caches) {
    Set<Tensor> tensors = Collections.newSetFromMap(new IdentityHashMap<>());
    decoder
        .weights()
        .forEach(
            (name, tensor) -> {
              if (name.contains("cache") == caches) {
                tensors.add(tensor);
              }
            });
    return tensors.stream().mapToLong(each -> each.numel() * each.dtype().bytes()).sum();
  }
}
