package dev.opsmith.extra.vision;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Shape;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.ArrayList;
import java.util.List;

/** Cuts regions out of feature maps, at a fixed size. */
public final class RegionPooling {
  private static final int MOST_POINTS = 1 << 16;

  private RegionPooling() {}

  /**
   * Pools regions of feature maps to a fixed size, which is known as RoIAlign. Each region is
   * divided into a grid of cells. The value of a cell is the mean of evenly spaced points in it,
   * which are read by bilinear interpolation.
   *
   * @param input the floating-point feature maps, of shape {@code [batch, channels, height, width]}
   * @param rois the regions, of shape {@code [regions, 5]} and with the dtype of {@code input};
   *     each row has the index of an image in the batch, and then the region's left, top, right and
   *     bottom
   * @param spatialScale the factor that turns the coordinates of a region into positions in {@code
   *     input}, such as 0.25 for feature maps with a quarter of the image's width
   * @param pooledHeight the number of rows of cells, which must be positive
   * @param pooledWidth the number of columns of cells, which must be positive
   * @param samplingRatio how many points to read down and across each cell; 0 or less means about
   *     one for each element that the cell covers
   * @param aligned whether whole coordinates are the corners of elements; if false, they are the
   *     centres, and a region is at least one element high and wide
   * @return a tensor of shape {@code [regions, channels, pooledHeight, pooledWidth]}
   */
  @Op("roi_align")
  @Composite
  @Shape("k c pooledHeight pooledWidth")
  public static Tensor roiAlign(
      @Shape("n c h w") Tensor input,
      @Shape("input[k 5]") Tensor rois,
      double spatialScale,
      long pooledHeight,
      long pooledWidth,
      long samplingRatio,
      boolean aligned) {
    Arguments.anyFloating(input);
    check(
        pooledHeight > 0 && pooledWidth > 0 && samplingRatio <= MOST_POINTS,
        "cannot pool %s by %s cells of %s points a side",
        pooledHeight,
        pooledWidth,
        samplingRatio);
    Tensor result = input.newZeros(rois.size(0), input.size(1), pooledHeight, pooledWidth);
    double[] regions = rois.toDoubleArray();
    List<Tensor> pooled = new ArrayList<>();
    for (int at = 0; result.numel() > 0 && at < regions.length; at += 5) {
      check(
          regions[at] >= 0 && regions[at] < (double) input.size(0),
          "%s has no image %s",
          input,
          regions[at]);
      Tensor part = Precision.widen(input.get((long) regions[at]));
      for (int axis = 0; axis < 2; axis++) {
        double start = regions[at + 2 - axis] * spatialScale - (aligned ? 0.5 : 0);
        double extent = (regions[at + 4 - axis] - regions[at + 2 - axis]) * spatialScale;
        part =
            averaged(
                part,
                start,
                aligned ? extent : Math.max(1, extent),
                (int) result.size(axis + 2),
                samplingRatio);
      }
      pooled.add(part);
    }
    return pooled.isEmpty() ? result : Ops.stack(pooled).to(input.dtype());
  }

  /** Pools dimension 1 by a matrix product, which also makes it the last dimension. */
  private static Tensor averaged(
      Tensor part, double start, double extent, int cells, long samplingRatio) {
    double cell = extent / cells;
    double points = samplingRatio > 0 ? (double) samplingRatio : Math.ceil(cell);
    check(
        Double.isFinite(start) && Math.abs(points) <= MOST_POINTS,
        "a region is too large, or not finite");
    long size = part.size(1);
    long first = Math.max(0, Math.min(size - 1, (long) Math.min(start, start + extent)));
    int count =
        (int)
            (Math.min(size, (long) Math.max((double) first, Math.max(start, start + extent)) + 2)
                - first);
    Tensor weights = Outputs.allocate(DType.FLOAT64, count, cells);
    double[] shares = weights.storage().doubles();
    for (int i = 0; count > 0 && i < cells; i++) {
      for (int point = 0; point < points; point++) {
        double position = start + cell * (i + (point + 0.5) / points);
        if (position >= -1 && position <= (double) size) {
          double inside = Math.max(0, Math.min(position, (double) (size - 1))) - (double) first;
          int below = (int) inside;
          shares[below * cells + i] += (below + 1 - inside) / points;
          shares[Math.min(below + 1, count - 1) * cells + i] += (inside - below) / points;
        }
      }
    }
    return part.narrow(1, first, count).mT().matmul(weights.to(part.device(), part.dtype()));
  }
}
