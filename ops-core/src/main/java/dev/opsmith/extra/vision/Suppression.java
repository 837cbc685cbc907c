package dev.opsmith.extra.vision;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;

/** Non-maximum suppression. */
public final class Suppression {
  private Suppression() {}

  /**
   * Applies non-maximum suppression, which drops boxes that overlap a better one too much. It goes
   * through the boxes from the highest score down, and keeps each box unless its overlap with a box
   * that was already kept is above the threshold.
   *
   * @param dets the floating-point boxes, of shape {@code [boxes, 4]}, each as its left, top, right
   *     and bottom
   * @param scores the score of each box, of shape {@code [boxes]} and with the dtype of {@code
   *     dets}
   * @param iouThreshold the greatest ratio of intersection to union that two kept boxes may have
   * @return an int64 vector with the indices of the kept boxes, from the highest score to the
   *     lowest
   */
  @Op("nms")
  @Shape("int64[_]")
  @Tags(Tag.DATA_DEPENDENT_SHAPE)
  public static Tensor nms(
      @Shape("n 4") Tensor dets, @Shape("dets[n]") Tensor scores, double iouThreshold) {
    Arguments.anyFloating(dets);
    long[] order = scores.argsort(0, true).toLongArray();
    double[] boxes = dets.toDoubleArray();
    int kept = 0;
    for (long candidate : order) {
      int rival = 0;
      while (rival < kept
          && !(overlap(boxes, 4 * (int) order[rival], 4 * (int) candidate, dets.dtype())
              > iouThreshold)) {
        rival++;
      }
      if (rival == kept) {
        order[kept++] = candidate;
      }
    }
    return Tensor.wrap(Arrays.copyOf(order, kept));
  }

  private static double overlap(double[] boxes, int a, int b, DType dtype) {
    double width = Math.min(boxes[a + 2], boxes[b + 2]) - Math.max(boxes[a], boxes[b]);
    double height = Math.min(boxes[a + 3], boxes[b + 3]) - Math.max(boxes[a + 1], boxes[b + 1]);
    double shared = Math.max(0, width) * Math.max(0, height);
    double ratio = shared / (area(boxes, a) + area(boxes, b) - shared);
    return dtype == DType.FLOAT64 ? ratio : (float) ratio;
  }

  private static double area(double[] boxes, int at) {
    return (boxes[at + 2] - boxes[at]) * (boxes[at + 3] - boxes[at + 1]);
  }
}
