package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.opsmith.Allocations.bytesAllocatedBy;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** The memory of a job grows no faster than its inputs and its result. */
final class MemoryIT {
  private static final long MEGABYTE = 1 << 20;

  @Test
  void callsAllocateAFewTimesTheirInputsAndResults() {
    // Vector loops allocate until they are compiled, and helper threads would not be counted.
    Outcome.runMain(Calls.class, "-Dopsmith.vectors=false", "-Dopsmith.threads=1").succeeded();
  }

  @Test
  void aProgramKeepsFewPackedCopiesOfAWeightThatItSlices() {
    Outcome.runMain(Slices.class, "--add-modules=jdk.incubator.vector", "-Xmx1g").succeeded();
  }

  static final class Calls {
    private Calls() {}

    public static void main(String[] arguments) {
      Tensor keys = Ops.ones(1, 2, 8192, 64);
      for (long length : new long[] {1, 2}) {
        Tensor queries = Ops.ones(1, 32, length, 64);
        // Copies for the 32 heads would take 128 MB.
        assertAllocates(
            "grouped attention",
            8,
            () -> Ops.scaledDotProductAttention(queries, keys, keys, null, 0, false, null, true));
      }

      Tensor column = Ops.ones(1, 1, 20_000, 1);
      assertAllocates(
          "resizing", 4, () -> Ops.upsampleBilinear2d(column, new long[] {1, 20_000}, false, null));
      assertAllocates(
          "padding", 1, () -> Ops.pad(column, new long[] {0, 19_999, 0, -19_999}, "replicate"));

      Tensor vector = Ops.ones(30_000);
      List<Tensor> three = List.of(vector, vector, vector);
      assertAllocates("einsum", 1, () -> Ops.einsum("i,j,j->i", three));
      assertAllocates("a path", 1, () -> Ops.einsum("i,j,j->i", three, new long[] {1, 2, 0, 1}));

      Tensor points = Ops.ones(500, 1, 512);
      assertAllocates("cosines", 6, () -> Ops.cosineSimilarity(points, points.transpose(0, 1), 2));

      Tensor large = Ops.ones(2048, 2048);
      for (long dim = 0; dim < 2; dim++) {
        long[] along = {dim};
        assertAllocates("logsumexp", 1, () -> large.logsumexp(along));
        assertAllocates("norm", 1, () -> large.linalgVectorNorm(2, along));
        assertAllocates("norm 1", 1, () -> large.linalgVectorNorm(1, along));
        assertAllocates("std", 1, () -> large.std(along, 0));
      }

      assertBackwardIsLinear("rows", (matrix, i) -> matrix.get(i));
      assertBackwardIsLinear("columns", (matrix, i) -> matrix.select(1, i));
      assertBackwardIsLinear("transposed rows", (matrix, i) -> matrix.t().get(i));
      assertBackwardIsLinear("slices", (matrix, i) -> matrix.narrow(0, i, 1));
      assertBackwardIsLinear(
          "index_select", (matrix, i) -> matrix.indexSelect(0, Tensor.of(new long[] {i})));
      assertBackwardIsLinear(
          "embedding", (matrix, i) -> Ops.embedding(matrix, Tensor.of(new long[] {i})));
      assertBackwardIsLinear(
          "written rows", (matrix, i) -> matrix.get(i).copy_(matrix.get(i).mul(1)));
    }

    /** The matrix has a megabyte, so a whole gradient for each of its lines would take 512. */
    private static void assertBackwardIsLinear(String name, BiFunction<Tensor, Long, Tensor> read) {
      Tensor leaf = Ops.ones(512, 512).requireGrad();
      Tensor matrix = leaf.mul(3);
      Tensor total = Tensor.number(0.0);
      for (long i = 0; i < 512; i++) {
        total = total.add(read.apply(matrix, i).sum());
      }
      long bytes = bytesAllocatedBy(total::backward);

      assertWithMessage(name).that(bytes).isLessThan(48 * MEGABYTE);
      assertWithMessage(name).that(leaf.grad().eq(2 * 3).all().getLong()).isEqualTo(1);
    }

    private static void assertAllocates(String name, long megabytes, Runnable call) {
      assertWithMessage(name).that(bytesAllocatedBy(call)).isLessThan(megabytes * MEGABYTE);
    }
  }

  static final class Slices {
    private Slices() {}

    public static void main(String[] arguments) {
      Tensor weight = Ops.ones(1024, 256);
      Tensor input = Ops.ones(4, 1024);
      Program program =
          Program.trace(
              x -> {
                Tensor total = Tensor.number(0.0);
                for (long n = 2; n <= 1024; n += 4) {
                  total = total.add(x.narrow(1, 0, n).mm(weight.narrow(0, 0, n)));
                }
                return total;
              },
              input);
      long before = liveBytes();
      assertThat(program.run(input).get(0).getDouble(0, 0)).isEqualTo(131_072);

      // A copy of each slice would take 128 MB.
      try {
        assertThat(liveBytes() - before).isLessThan(8 * MEGABYTE);
      } finally {
        Reference.reachabilityFence(program);
      }
    }

    private static long liveBytes() {
      System.gc();
      return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
  }
}
