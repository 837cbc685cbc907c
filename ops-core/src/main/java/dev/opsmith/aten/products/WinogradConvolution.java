package dev.opsmith.aten.products;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Epilogue;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Prepared;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A 3 x 3 convolution by Winograd's minimal filtering, after Lavin and Gray (2016). Each tile of 4
 * x 4 outputs takes 36 products for each pair of channels, where the direct sums take 144.
 */
final class WinogradConvolution {
  private static final int TILE = 4;
  private static final int PATCH = 6;
  private static final int POINTS = PATCH * PATCH;

  /** What is added at this point reaches each output of the tile once, as a bias must. */
  private static final int POINT_OF_BIAS = PATCH + 1;

  /**
   * With fewer channels the transforms cost more than they save. With fewer tiles, reading the four
   * times larger filters does.
   */
  private static final int FEWEST_CHANNELS = 24;

  private static final int FEWEST_TILES = 12;

  private static final int MOST_WEIGHTS = 1 << 24;

  /** The transformed inputs and sums of a block of tiles take about this many floats. */
  private static final int BLOCK = 1 << 18;

  private static final int FEWEST_IN_A_BLOCK = 4 * OperandBlock.ROWS;

  /** Keeps the points of one tile out of each other's sets in the cache. */
  private static final int GAP = 16;

  private static final double NANOS_PER_TERM = 0.03;
  private static final double NANOS_PER_TRANSFORM = 10;

  private final ImageGeometry geometry;
  private final Tensor images;
  private final float[] filters;
  private final @Nullable Tensor bias;
  private final float[] zeros;
  private final float[] out;
  private final int channels;
  private final int outputs;
  private final int tilesDown;
  private final int tilesAcross;

  WinogradConvolution(
      ImageGeometry geometry, Tensor images, Tensor weights, @Nullable Tensor bias, Tensor result) {
    this.geometry = geometry;
    this.images = images;
    this.bias = bias;
    this.out = result.storage().floats();
    this.channels = geometry.channels();
    this.outputs = (int) weights.size(3);
    this.zeros = new float[OperandBlock.WIDTH];
    this.tilesDown = tiles(geometry.down());
    this.tilesAcross = tiles(geometry.across());
    float[] kept =
        Prepared.once(
            weights.storage(),
            List.of("Winograd", weights.storageOffset(), channels, outputs),
            float[].class,
            () -> transform(weights));
    this.filters = kept == null ? transform(weights) : kept;
  }

  static boolean suits(ImageGeometry geometry, int outputs) {
    return Stream.of(geometry.down(), geometry.across())
            .allMatch(
                side ->
                    side.kernel() == 3
                        && side.stride() == 1
                        && side.dilation() == 1
                        && side.outputs() >= PATCH)
        && Math.min(geometry.channels(), outputs) >= FEWEST_CHANNELS
        && (long) POINTS * geometry.channels() * outputs <= MOST_WEIGHTS
        && geometry.images() * tiles(geometry.down()) * tiles(geometry.across()) >= FEWEST_TILES;
  }

  void run(Epilogue epilogue) {
    int tiles = geometry.images() * tilesDown * tilesAcross;
    int most = Math.max(FEWEST_IN_A_BLOCK, BLOCK / POINTS / (channels + outputs));
    int size = ((tiles - 1) / ((tiles - 1) / most + 1) / OperandBlock.ROWS + 1) * OperandBlock.ROWS;
    int blocks = (tiles - 1) / size + 1;
    // Each thread takes whole blocks if there are enough of them. Otherwise all share the work on
    // each.
    boolean isShared = blocks < 4 * Parallel.threads() && blocks % Parallel.threads() != 0;
    Parallel.forEachWithScratch(
        blocks,
        isShared ? 0 : NANOS_PER_TERM * POINTS * size * channels * outputs,
        () -> {
          Block block = new Block(size, isShared ? 1 : 0, epilogue);
          return (from, to) -> {
            for (int i = from; i < to; i++) {
              block.run(i * size, Math.min(size, tiles - i * size));
            }
          };
        });
  }

  /** Returns a packed matrix of channels by outputs for each point. */
  private float[] transform(Tensor weights) {
    float[] taps = weights.storage().floats();
    int matrix = channels * outputs;
    int packed = channels * OperandBlock.wholePanels(outputs);
    float[] transformed = new float[POINTS * packed];
    double[] half = new double[PATCH * 3];
    double[] whole = new double[POINTS];
    for (int channel = 0; channel < channels; channel++) {
      int firstRow = channel - channel % OperandBlock.DEPTH;
      for (int output = 0; output < outputs; output++) {
        int at = (int) weights.storageOffset() + channel * outputs + output;
        for (int x = 0; x < 3; x++) {
          WinogradTransform.ofFilter(
              taps[at + x * matrix],
              taps[at + (3 + x) * matrix],
              taps[at + (6 + x) * matrix],
              half,
              x,
              3);
        }
        for (int y = 0; y < PATCH; y++) {
          WinogradTransform.ofFilter(
              half[3 * y], half[3 * y + 1], half[3 * y + 2], whole, PATCH * y, 1);
        }
        int place =
            firstRow * OperandBlock.wholePanels(outputs)
                + OperandBlock.place(
                    channel - firstRow, output, Math.min(OperandBlock.DEPTH, channels - firstRow));
        for (int point = 0; point < POINTS; point++) {
          transformed[point * packed + place] = (float) whole[point];
        }
      }
    }
    return transformed;
  }

  private static int tiles(ImageGeometry.Side side) {
    return (side.outputs() - 1) / TILE + 1;
  }

  /**
   * Some tiles on their way: for each point, a matrix of their transformed inputs and one of their
   * sums.
   */
  private final class Block {
    private final int termStep;
    private final int sumStep;
    private final Storage terms;
    private final Storage sums;

    /** 0 keeps the work on this thread. */
    private final double costFactor;

    private final Epilogue epilogue;

    Block(int size, double costFactor, Epilogue epilogue) {
      this.termStep = size * channels + GAP;
      this.sumStep = size * outputs + GAP;
      this.terms = Storage.wrap(DType.FLOAT32, Scratch.TERMS.floats(POINTS * termStep));
      this.sums = Storage.wrap(DType.FLOAT32, Scratch.SUMS.floats(POINTS * sumStep));
      this.costFactor = costFactor;
      this.epilogue = epilogue;
    }

    void run(int first, int count) {
      Parallel.forEachWithScratch(
          count,
          costFactor * NANOS_PER_TRANSFORM * channels,
          () -> {
            WinogradTransform transform = new WinogradTransform(/* isOfInput= */ true, channels);
            return (from, to) ->
                IntStream.range(from, to).forEach(tile -> load(transform, first + tile, tile));
          });
      Parallel.forEachWithScratch(
          POINTS,
          costFactor * NANOS_PER_TERM * count * channels * outputs,
          () -> {
            FloatProduct product = new FloatProduct();
            return (from, to) ->
                IntStream.range(from, to).forEach(point -> multiply(product, point, count));
          });
      Parallel.forEachWithScratch(
          count,
          costFactor * NANOS_PER_TRANSFORM * outputs,
          () -> {
            WinogradTransform transform = new WinogradTransform(/* isOfInput= */ false, outputs);
            Parallel.Range finish = epilogue.newLoop();
            return (from, to) ->
                IntStream.range(from, to)
                    .forEach(tile -> store(transform, first + tile, tile, finish));
          });
    }

    private void load(WinogradTransform transform, int tile, int row) {
      ImageGeometry.Side down = geometry.down();
      ImageGeometry.Side across = geometry.across();
      int image = tile / tilesAcross / tilesDown;
      int top = down.position(tile / tilesAcross % tilesDown * TILE, 0);
      int left = across.position(tile % tilesAcross * TILE, 0);
      float[] input = images.storage().floats();
      int origin = (int) images.storageOffset();
      float[] scratch = Scratch.PATCH.floats(2 * POINTS * channels);
      int padded = POINTS * channels;
      if (top >= 0 && left >= 0 && top + PATCH <= down.size() && left + PATCH <= across.size()) {
        transform.source.set(
            input, origin + geometry.pixel(image, top, left), across.size() * channels, channels);
      } else {
        Arrays.fill(scratch, padded, 2 * padded, 0);
        int start = Math.max(left, 0);
        int width = Math.min(left + PATCH, across.size()) - start;
        for (int y = Math.max(top, 0); width > 0 && y < Math.min(top + PATCH, down.size()); y++) {
          System.arraycopy(
              input,
              origin + geometry.pixel(image, y, start),
              scratch,
              padded + ((y - top) * PATCH + start - left) * channels,
              width * channels);
        }
        transform.source.set(scratch, padded, PATCH * channels, channels);
      }
      transform.target.set(scratch, 0, PATCH * channels, channels);
      transform.run(PATCH);
      transform.source.set(scratch, 0, channels, PATCH * channels);
      transform.target.set(terms.floats(), row * channels, termStep, PATCH * termStep);
      transform.run(PATCH);
    }

    private void multiply(FloatProduct product, int point, int count) {
      FloatProduct.Factors left =
          new FloatMatrix(terms, point * termStep, channels, 1)::loadFactors;
      OperandBlock.Source right =
          OperandBlock.inPacked(
              filters,
              point * channels * OperandBlock.wholePanels(outputs),
              channels,
              outputs,
              count);
      Tensor added = point == POINT_OF_BIAS ? bias : null;
      for (int column = 0; column < outputs; column += OperandBlock.WIDTH) {
        product.set(
            left,
            0,
            count,
            right,
            channels,
            column,
            Math.min(OperandBlock.WIDTH, outputs - column),
            added == null ? zeros : added.storage().floats(),
            added == null ? 0 : (int) added.storageOffset() + column,
            new FloatMatrix(sums, point * sumStep, outputs, 1));
      }
    }

    private void store(WinogradTransform transform, int tile, int row, Parallel.Range finish) {
      int top = tile / tilesAcross % tilesDown * TILE;
      int left = tile % tilesAcross * TILE;
      int height = Math.min(TILE, geometry.down().outputs() - top);
      int length = Math.min(TILE, geometry.across().outputs() - left) * outputs;
      int pitch = geometry.across().outputs() * outputs;
      int origin =
          (tile / tilesAcross / tilesDown * geometry.down().outputs() + top) * pitch
              + left * outputs;
      float[] scratch = Scratch.PATCH.floats(2 * POINTS * outputs);
      int cut = POINTS * outputs;
      boolean isWhole = length == TILE * outputs;
      transform.source.set(sums.floats(), row * outputs, PATCH * sumStep, sumStep);
      transform.target.set(scratch, 0, PATCH * outputs, outputs);
      transform.run(PATCH);
      transform.source.set(scratch, 0, outputs, PATCH * outputs);
      transform.target.set(
          isWhole ? out : scratch,
          isWhole ? origin : cut,
          outputs,
          isWhole ? pitch : TILE * outputs);
      transform.run(height);
      for (int y = 0, at = origin; y < height; y++, at += pitch) {
        if (!isWhole) {
          System.arraycopy(scratch, cut + y * TILE * outputs, out, at, length);
        }
        finish.run(at, at + length);
      }
    }
  }
}
