package dev.opsmith;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class TensorTest {
  @Test
  void ofCopiesAndWrapShares() {
    float[] values = {1, 2};
    Tensor copy = Tensor.of(values);
    Tensor shared = Tensor.wrap(values);
    values[0] = 7;

    assertThat(copy.toFloatArray()).isEqualTo(new float[] {1, 2});
    assertThat(shared.toFloatArray()).isEqualTo(new float[] {7, 2});
  }

  @Test
  void eachArrayTypeHasItsDtypeAndConverts() {
    assertThat(Tensor.of(new boolean[] {true, false}).toDoubleArray())
        .isEqualTo(new double[] {1, 0});
    assertThat(Tensor.of(new int[] {-3}).dtype()).isEqualTo(DType.INT32);
    assertThat(Tensor.of(new long[] {Long.MAX_VALUE}).toLongArray())
        .isEqualTo(new long[] {Long.MAX_VALUE});
    assertThat(Tensor.of(new double[] {-2.9}).toLongArray()).isEqualTo(new long[] {-2});
    long roundsTwice = (1L << 60) + (1L << 36) + 1;
    assertThat(Tensor.of(new long[] {roundsTwice}).toFloatArray())
        .isEqualTo(new float[] {(float) roundsTwice});
  }

  @Test
  void anEmptyShapeIsAScalar() {
    assertThat(Tensor.of(new float[] {3}, new long[0]).shape()).isEmpty();
    assertThat(Tensor.of(new float[] {3}).shape()).isEqualTo(new long[] {1});
  }

  @Test
  void shapesAreCopiedInAndOut() {
    long[] shape = {1, 2};
    Tensor tensor = Tensor.of(new int[2], shape);
    shape[0] = 9;
    tensor.shape()[1] = 9;

    assertThat(tensor.shape()).isEqualTo(new long[] {1, 2});
  }

  @Test
  void badShapesAreRefused() {
    assertRefused(() -> Tensor.of(new float[3], 2, 2), "[2, 2]", "4 elements", "3 values");
    assertRefused(() -> Tensor.of(new float[1], -1, -1), "negative");
    assertRefused(() -> Tensor.of(new float[0], 1L << 32, 1L << 32), "more elements than a long");
    assertRefused(() -> Tensor.zeros(DType.BOOL, 1L << 31), "2147483648", "at most");
    assertRefused(() -> Tensor.of(new float[2]).size(1), "[2] has no dimension 1");
    assertRefused(
        () -> Outputs.prepare("f", Tensor.of(new float[2]), DType.FLOAT32, 3),
        "or an empty tensor to be resized");
  }

  @Test
  void asStridedSharesStorage() {
    long[] values = LongStream.range(0, 6).toArray();
    Tensor transposed = Tensor.wrap(values, 2, 3).asStrided(new long[] {3, 2}, new long[] {1, 3});
    values[3] = 30;

    assertThat(transposed.toLongArray()).isEqualTo(new long[] {0, 30, 1, 4, 2, 5});
    assertThat(transposed.isContiguous()).isFalse();
  }

  @Test
  void asStridedStartsWhereItsArgumentDoesUnlessTold() {
    Tensor tail = Tensor.of(new int[] {0, 1, 2, 3}).asStrided(new long[] {2}, new long[] {1}, 2L);

    assertThat(tail.asStrided(new long[] {3}, new long[] {0}).toLongArray())
        .isEqualTo(new long[] {2, 2, 2});
    assertThat(tail.asStrided(new long[] {1}, new long[] {1}, 0L).toLongArray())
        .isEqualTo(new long[] {0});
  }

  @Test
  void asStridedStaysInsideTheStorage() {
    Tensor four = Tensor.of(new int[4]);
    long[] two = {2};

    assertRefused(
        () -> four.asStrided(two, new long[] {4}),
        "aten::as_strided",
        "past the end",
        "4 elements");
    assertRefused(() -> four.asStrided(two, new long[] {1}, 3L), "past the end");
    assertRefused(() -> four.asStrided(new long[] {5}, new long[] {1L << 62}), "past the end");
    assertRefused(() -> four.asStrided(two, new long[] {-1}, 1L), "negative stride");
    assertRefused(() -> four.asStrided(two, new long[] {1}, -1L), "offset -1");
    assertRefused(() -> four.asStrided(two, new long[] {1, 1}), "one stride for each size");
    assertThat(four.asStrided(new long[] {0}, new long[] {9}, 4L).numel()).isEqualTo(0);
  }

  @Test
  void smallTensorsPrintWhole() {
    assertThat(Tensor.of(new float[] {0.5f, 0.2f, 0.25f}).toString())
        .isEqualTo("Tensor(float32, shape=[3]) [0.50, 0.20, 0.25]");
    assertThat(Tensor.of(new long[] {7}, new long[0]).toString())
        .isEqualTo("Tensor(int64, shape=[]) 7");
    assertThat(Tensor.zeros(DType.BOOL, 2, 0).toString())
        .isEqualTo("Tensor(bool, shape=[2, 0]) []");
    assertThat(Tensor.of(new double[] {1e-45, Double.NaN}).toString())
        .isEqualTo("Tensor(float64, shape=[2]) [1.0000e-45, NaN]");
    assertThat(Tensor.of(new int[] {1, -20, 3, 4, 5, 6, 7, 8}, 2, 2, 2).toString())
        .isEqualTo(
            """
            Tensor(int32, shape=[2, 2, 2])
            [[[  1, -20],
              [  3,   4]],

             [[  5,   6],
              [  7,   8]]]\
            """);
  }

  @Test
  void largeTensorsPrintTheirEdges() {
    assertThat(Tensor.of(LongStream.range(0, 10_000).toArray(), 100, 100).toString())
        .isEqualTo(
            """
            Tensor(int64, shape=[100, 100])
            [[   0,    1,    2, ...,   97,   98,   99],
             [ 100,  101,  102, ...,  197,  198,  199],
             [ 200,  201,  202, ...,  297,  298,  299],
             ...,
             [9700, 9701, 9702, ..., 9797, 9798, 9799],
             [9800, 9801, 9802, ..., 9897, 9898, 9899],
             [9900, 9901, 9902, ..., 9997, 9998, 9999]]\
            """);
  }

  @Test
  void printingIsBoundedHoweverManyDimensionsThereAre() {
    long[] shape = new long[60];
    Arrays.fill(shape, 2);

    assertThat(Tensor.of(new int[1]).asStrided(shape, new long[60]).toString().length())
        .isLessThan(50_000);
  }

  @Test
  void aSubclassSharesItsBasesState() {
    class Tagged extends Tensor {
      Tagged(Tensor base) {
        super(base);
      }
    }
    Tensor base = Tensor.zeros(DType.INT64, 0);
    Tagged tagged = base.as(Tagged::new);
    Outputs.prepare("f", base, DType.INT64, 2);

    assertThat(tagged.toString()).isEqualTo("Tagged(int64, shape=[2]) [0, 0]");
    assertThat(tagged.plain().getClass()).isEqualTo(Tensor.class);
  }
}
