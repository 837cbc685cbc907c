package dev.opsmith.aten;

import static dev.opsmith.testing.TensorAssertions.assertClose;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.TensorData;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The loops that only large or oddly shaped tensors reach, each held to a plain definition. The
 * recorded cases are too small for them.
 */
@Tag("kernels")
final class FastPathsTest {
  private static final long[][] SHAPES = {
    {3001, 3}, {3, 3001}, {7, 37, 67}, {130, 2, 17}, {2, 2100, 5}
  };

  static Stream<Arguments> dimensions() {
    return Stream.of(DType.FLOAT32, DType.FLOAT64)
        .flatMap(
            dtype ->
                Stream.of(SHAPES)
                    .flatMap(
                        shape ->
                            IntStream.range(0, shape.length)
                                .boxed()
                                .flatMap(
                                    dim ->
                                        Stream.of(
                                            Arguments.of(noise(shape).to(dtype), dim),
                                            Arguments.of(
                                                noise(shape).to(dtype).transpose(0, -1), dim)))));
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void reductionsAgreeWithJava(Tensor x, long dim) {
    long[] dims = {dim};
    assertReduces(x, dim, x.sum(dims), line -> Arrays.stream(line).sum());
    assertReduces(x, dim, x.amax(dims), FastPathsTest::largest);
    assertReduces(x, dim, x.neg().amin(dims).neg(), FastPathsTest::largest);
    assertReduces(
        x, dim, x.argmax(dim), line -> Arrays.stream(line).boxed().toList().indexOf(largest(line)));
    assertReduces(
        x,
        dim,
        x.var(dims, false),
        line -> {
          double mean = Arrays.stream(line).average().orElseThrow();
          return Arrays.stream(line)
              .map(each -> (each - mean) * (each - mean))
              .average()
              .orElseThrow();
        });
    assertReduces(
        x,
        dim,
        Ops.linalgVectorNorm(x, 2, dims),
        line -> Math.sqrt(Arrays.stream(line).map(each -> each * each).sum()));
    assertReduces(x, dim, x.gt(2).any(dim), line -> largest(line) > 2 ? 1 : 0);
    assertReduces(
        x,
        dim,
        x.gt(0).sum(dims),
        line -> (double) Arrays.stream(line).filter(each -> each > 0).count());
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void scansSoftmaxAndSortingAgreeWithJava(Tensor x, long dim) {
    assertMaps(x, dim, x.cumsum(dim), line -> Arrays.parallelPrefix(line, Double::sum));
    assertMaps(x, dim, x.cummax(dim).values(), line -> Arrays.parallelPrefix(line, Math::max));
    assertMaps(x, dim, x.sort(dim).values(), Arrays::sort);
    Consumer<double[]> logSoftmax =
        line -> {
          double shift = Math.log(Arrays.stream(line).map(Math::exp).sum());
          Arrays.setAll(line, i -> line[i] - shift);
        };
    assertMaps(x, dim, x.logSoftmax(dim), logSoftmax);
    assertMaps(x, dim, x.softmax(dim).log(), logSoftmax);
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void indexingAgreesWithJava(Tensor x, long dim) {
    Selection sorted = x.sort(dim);
    assertMaps(x, dim, x.gather(dim, sorted.indices()), Arrays::sort);
    assertClose(Ops.zerosLike(x).scatter(dim, sorted.indices(), sorted.values()), x, 0, 0);
    assertClose(x.scatterAdd(dim, sorted.indices(), sorted.values()), x.mul(2), 0, 0);

    Consumer<double[]> reverse =
        line -> {
          double[] copy = line.clone();
          Arrays.setAll(line, i -> copy[copy.length - 1 - i]);
        };
    Tensor backwards = Ops.arange(x.size((int) dim) - 1, -1, -1);
    assertMaps(x, dim, x.flip(dim), reverse);
    assertMaps(x, dim, x.indexSelect(dim, backwards), reverse);
    assertMaps(x, dim, Ops.zerosLike(x).indexAdd(dim, backwards, x), reverse);
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void broadcastsAgreeWithJava(Tensor x, long dim) {
    Tensor first = x.narrow(dim, 0, 1).contiguous();
    assertMaps(x, dim, first.expandAs(x).contiguous(), line -> Arrays.fill(line, line[0]));
    assertMaps(
        x,
        dim,
        x.sub(first),
        line -> {
          double start = line[0];
          Arrays.setAll(line, i -> line[i] - start);
        });
    long[] along = new long[x.dim()];
    Arrays.setAll(along, each -> each == dim ? -1 : 1);
    assertMaps(
        x,
        dim,
        x.add(Ops.arange(x.size((int) dim)).to(x.dtype()).view(along)),
        line -> Arrays.setAll(line, i -> line[i] + i));
    assertMaps(
        x,
        dim,
        Ops.softplus(x.mul(10)),
        line -> Arrays.setAll(line, i -> Math.log1p(Math.exp(10 * line[i]))));
  }

  @ParameterizedTest
  @CsvSource({"3, 1, 1, 1", "5, 2, 2, 1", "3, 2, 0, 2", "4, 3, 1, 1", "2, 2, 0, 1", "7, 1, 3, 1"})
  void windowsAgreeWithTheirDefinitions(long side, long step, long pad, long gap) {
    Tensor image = noise(2, 6, 23, 71);
    long[] sides = {side, side};
    long[] steps = {step, step};
    long[] pads = {pad, pad};
    long[] gaps = {gap, gap};
    Tensor weight = noise(6, 1, side, side);
    Tensor windows =
        windows(Ops.constantPadNd(image, new long[] {pad, pad, pad, pad}, 0), side, step, gap);
    assertClose(
        Ops.conv2d(image, weight, null, steps, pads, gaps, 6),
        windows.mul(weight.view(6, 1, 1, side, side)).sum(4, 5),
        1e-4,
        1e-4);
    Tensor lowest =
        Ops.constantPadNd(image, new long[] {pad, pad, pad, pad}, Double.NEGATIVE_INFINITY);
    assertClose(
        Ops.maxPool2d(image, sides, steps, pads, gaps),
        windows(lowest, side, step, gap).amax(4, 5),
        0,
        0);
    if (gap == 1) {
      assertClose(Ops.avgPool2d(image, sides, steps, pads), windows.mean(4, 5));
    }

    // Each pixel adds a window of weights to the result.
    Tensor mixing = noise(6, 5, side, side);
    long reach = gap * (side - 1) + 1;
    Tensor spread = Ops.zeros(2, 5, 22 * step + reach, 70 * step + reach);
    for (int row = 0; row < side; row++) {
      for (int column = 0; column < side; column++) {
        windows(spread, side, step, gap)
            .select(5, column)
            .select(4, row)
            .add_(
                image
                    .unsqueeze(2)
                    .mul(mixing.select(3, column).select(2, row).reshape(6, 5, 1, 1))
                    .sum(1));
      }
    }
    assertClose(
        Ops.convTranspose2d(image, mixing, null, steps, pads, new long[] {0, 0}, 1, gaps),
        Ops.constantPadNd(spread, new long[] {-pad, -pad, -pad, -pad}, 0),
        1e-4,
        1e-4);
  }

  @ParameterizedTest
  @CsvSource({"100, 3, 3, 3", "37, 4, 7, 16", "16, 32, 32, 32", "19, 1, 5, 31", "2, 67, 130, 45"})
  void productsAgreeWithTheirDefinition(long batch, long rows, long inner, long columns) {
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      Tensor left = noise(batch, rows, inner).to(dtype);
      Tensor right = noise(batch, columns, inner).to(dtype).transpose(1, 2);
      Tensor expected = left.unsqueeze(3).mul(right.unsqueeze(1)).sum(2);
      double tolerance = dtype == DType.FLOAT32 ? 1e-4 : 1e-12;
      assertClose(left.bmm(right), expected, tolerance, tolerance);
      assertClose(left.bmm(right.contiguous()), expected, tolerance, tolerance);
    }
  }

  private static Tensor windows(Tensor image, long side, long step, long gap) {
    long reach = gap * (side - 1) + 1;
    return image
        .unfold(2, reach, step)
        .unfold(3, reach, step)
        .slice(4, 0L, reach, gap)
        .slice(5, 0L, reach, gap);
  }

  private static void assertReduces(
      Tensor x, long dim, Tensor actual, ToDoubleFunction<double[]> definition) {
    double[] expected = Stream.of(lines(x, dim)).mapToDouble(definition).toArray();
    assertClose(
        actual.flatten().to(DType.FLOAT64), Tensor.wrap(expected), tolerance(x), tolerance(x));
  }

  private static void assertMaps(Tensor x, long dim, Tensor actual, Consumer<double[]> definition) {
    double[][] expected = lines(x, dim);
    Stream.of(expected).forEach(definition);
    assertClose(
        TensorData.fromArray(lines(actual, dim)),
        TensorData.fromArray(expected),
        tolerance(x),
        tolerance(x));
  }

  private static double tolerance(Tensor x) {
    return x.dtype() == DType.FLOAT32 ? 3e-5 : 1e-8;
  }

  private static double[][] lines(Tensor x, long dim) {
    return TensorData.toArray(x.movedim(dim, -1).flatten(0, -2), double[][].class);
  }

  private static double largest(double[] line) {
    return Arrays.stream(line).max().orElseThrow();
  }

  private static Tensor noise(long... shape) {
    return Ops.randn(shape, Generator.seeded(Arrays.hashCode(shape)));
  }
}
