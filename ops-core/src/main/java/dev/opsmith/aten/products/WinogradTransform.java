package dev.opsmith.aten.products;

import dev.opsmith.kernel.Vectors;
import java.util.function.IntSupplier;

/**
 * One pass of a transform of Winograd's F(4, 3), over several lines whose items are each a run of
 * channels. Two passes, along the height and the width, transform a tile. It belongs to one thread.
 */
final class WinogradTransform {
  /** Where a pass finds or leaves its items. */
  static final class Grid {
    float[] array = {};
    int origin;
    int itemStep;
    int lineStep;

    void set(float[] newArray, int newOrigin, int newItemStep, int newLineStep) {
      array = newArray;
      origin = newOrigin;
      itemStep = newItemStep;
      lineStep = newLineStep;
    }
  }

  final Grid source = new Grid();
  final Grid target = new Grid();

  private final boolean isOfInput;
  private final int channels;
  private final IntSupplier vectorLoop;
  private int lines;

  /** The input's transform turns six items into six, and the result's turns six into four. */
  WinogradTransform(boolean isOfInput, int channels) {
    this.isOfInput = isOfInput;
    this.channels = channels;
    this.vectorLoop =
        isOfInput
            ? () ->
                VectorWinograd.ofInput(
                    source.array,
                    source.origin,
                    source.itemStep,
                    source.lineStep,
                    target.array,
                    target.origin,
                    target.itemStep,
                    target.lineStep,
                    lines,
                    channels)
            : () ->
                VectorWinograd.ofResult(
                    source.array,
                    source.origin,
                    source.itemStep,
                    source.lineStep,
                    target.array,
                    target.origin,
                    target.itemStep,
                    target.lineStep,
                    lines,
                    channels);
  }

  /** Turns three taps of a filter into six. */
  static void ofFilter(double a, double b, double c, double[] out, int at, int step) {
    out[at] = a / 4;
    out[at + step] = -(a + b + c) / 6;
    out[at + 2 * step] = -(a - b + c) / 6;
    out[at + 3 * step] = (a + 2 * b + 4 * c) / 24;
    out[at + 4 * step] = (a - 2 * b + 4 * c) / 24;
    out[at + 5 * step] = c;
  }

  void run(int count) {
    lines = count;
    int done = Vectors.isEnabled() ? Vectors.isolate(vectorLoop) : 0;
    for (int line = 0; line < lines && done < channels; line++) {
      for (int channel = done; channel < channels; channel++) {
        transform(
            source.origin + line * source.lineStep + channel,
            target.origin + line * target.lineStep + channel);
      }
    }
  }

  private void transform(int from, int to) {
    float[] in = source.array;
    float[] out = target.array;
    int step = target.itemStep;
    float d0 = in[from];
    float d1 = in[from + source.itemStep];
    float d2 = in[from + 2 * source.itemStep];
    float d3 = in[from + 3 * source.itemStep];
    float d4 = in[from + 4 * source.itemStep];
    float d5 = in[from + 5 * source.itemStep];
    if (isOfInput) {
      float a = d4 - d2 * 4;
      float b = d3 - d1 * 4;
      float c = d4 - d2;
      float e = (d3 - d1) * 2;
      out[to] = (d0 - d2) * 4 + c;
      out[to + step] = a + b;
      out[to + 2 * step] = a - b;
      out[to + 3 * step] = c + e;
      out[to + 4 * step] = c - e;
      out[to + 5 * step] = d5 - d3 - (e + e);
    } else {
      float a = d1 + d2;
      float b = d1 - d2;
      float c = d3 + d4;
      float e = (d3 - d4) * 2;
      out[to] = d0 + a + c;
      out[to + step] = b + e;
      out[to + 2 * step] = a + c * 4;
      out[to + 3 * step] = b + e * 4 + d5;
    }
  }
}
