package dev.opsmith.aten.products;

import java.util.Arrays;

/**
 * One group of a convolution's input as the left operand of a product: a row for each output
 * position, over the taps and then the channels.
 */
final class ImagePatches implements FloatProduct.Factors {
  private final float[] input;
  private final int origin;
  private final ImageGeometry geometry;
  private final ImageGeometry.Side down;
  private final ImageGeometry.Side across;
  private final int channels;

  /** Takes where the group's first channel is, and how many it has. */
  ImagePatches(float[] input, int origin, ImageGeometry geometry, int channels) {
    this.input = input;
    this.origin = origin;
    this.geometry = geometry;
    this.down = geometry.down();
    this.across = geometry.across();
    this.channels = channels;
  }

  @Override
  public void load(int firstRow, int height, int start, int depth, float[] factors) {
    int line = across.kernel() * channels;
    int firstTap = start / line;
    boolean isShort =
        depth == line * down.kernel()
            && channels == geometry.channels()
            && down.dilation() == 1
            && across.dilation() == 1;
    int x = firstRow % across.outputs();
    int y = firstRow / across.outputs() % down.outputs();
    int image = firstRow / across.outputs() / down.outputs();
    for (int row = 0; row < height; row++) {
      int top = down.position(y, 0);
      int left = across.position(x, 0);
      // A network's first layer has so few channels that the checks for each line would take longer
      // than the product.
      boolean isInside =
          isShort
              && top >= 0
              && top + down.kernel() <= down.size()
              && left >= 0
              && left + across.kernel() <= across.size();
      if (isInside) {
        for (int to = 0, from = origin + geometry.pixel(image, top, left);
            to < depth;
            to += line, from += across.size() * channels) {
          System.arraycopy(input, from, factors, row * OperandBlock.DEPTH + to, line);
        }
      } else {
        for (int done = 0, tap = firstTap; done < depth; tap++) {
          int skipped = start + done - tap * line;
          int count = Math.min(line - skipped, depth - done);
          loadLine(
              image,
              down.position(y, tap),
              x,
              skipped,
              count,
              factors,
              row * OperandBlock.DEPTH + done);
          done += count;
        }
      }
      if (++x == across.outputs()) {
        x = 0;
        if (++y == down.outputs()) {
          y = 0;
          image++;
        }
      }
    }
  }

  /** Loads part of what one line of taps reads. */
  private void loadLine(
      int image, int y, int output, int skipped, int count, float[] factors, int to) {
    int left = across.position(output, 0);
    if (!down.contains(y)) {
      Arrays.fill(factors, to, to + count, 0);
    } else if (channels == geometry.channels()
        && across.dilation() == 1
        && left >= 0
        && left + across.kernel() <= across.size()) {
      System.arraycopy(
          input, origin + geometry.pixel(image, y, left) + skipped, factors, to, count);
    } else {
      for (int done = 0, tap = skipped / channels; done < count; tap++) {
        int channel = skipped + done - tap * channels;
        int length = Math.min(channels - channel, count - done);
        int x = across.position(output, tap);
        if (across.contains(x)) {
          System.arraycopy(
              input, origin + geometry.pixel(image, y, x) + channel, factors, to + done, length);
        } else {
          Arrays.fill(factors, to + done, to + done + length, 0);
        }
        done += length;
      }
    }
  }
}
