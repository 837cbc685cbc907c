package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies a tensor as a series of blocks, each of which is some lines of one dimension. If the two
 * tensors lie in different orders, the blocks are tiles that stay in the first cache.
 */
final class BlockCopy {
  private static final double NANOS_PER_ELEMENT = 0.5;

  /** A line that is shorter than this costs more to start than to copy. */
  private static final int SHORTEST_LINE = 8;

  private static final int TILE_LENGTH = 256;
  private static final int TILE_LINES = 16;
  private static final int BLOCK = 1 << 14;

  /** A dimension, with the stride of the source and of the target. */
  private record Axis(int size, int from, int to) {}

  private static final Axis NONE = new Axis(1, 1, 1);

  private final Tensor source;
  private final Tensor target;

  /** Those that are neither of the next two, innermost first. */
  private final List<Axis> outer = new ArrayList<>();

  private final Axis along;
  private final Axis across;
  private final int length;
  private final int lines;

  /** Takes tensors of one shape that are apart. */
  BlockCopy(Tensor source, Tensor target) {
    this.source = source;
    this.target = target;
    TensorState from = TensorAccess.state(source);
    TensorState to = TensorAccess.state(target);
    int[] order = Shapes.outermostFirst(to.shape, to.strides);
    for (int i = order.length - 1; i >= 0; i--) {
      add(
          new Axis(
              (int) to.shape[order[i]], (int) from.strides[order[i]], (int) to.strides[order[i]]));
    }
    Axis first = outer.isEmpty() ? NONE : outer.remove(0);
    int closest = 0;
    for (int i = 1; i < outer.size(); i++) {
      closest = outer.get(i).from() == 1 && first.from() > 1 ? i : closest;
    }
    Axis second = outer.isEmpty() ? NONE : outer.remove(closest);
    boolean isTransposed = first.from() > 1 && second.from() == 1 && second.size() > 1;
    boolean turns = first.size() < SHORTEST_LINE && second.size() > first.size();
    this.along = turns ? second : first;
    this.across = turns ? first : second;
    this.length =
        Math.max(
            1, Math.min(along.size(), turns ? TILE_LENGTH : isTransposed ? TILE_LINES : BLOCK));
    this.lines =
        Math.max(1, Math.min(across.size(), isTransposed && !turns ? TILE_LENGTH : BLOCK / length));
  }

  void run() {
    int count = (int) target.numel();
    if (count > 0) {
      int pieces = (along.size() - 1) / length + 1;
      int bands = (across.size() - 1) / lines + 1;
      Parallel.forEach(
          count / along.size() / across.size() * bands * pieces,
          NANOS_PER_ELEMENT * length * lines,
          (first, end) -> {
            for (int block = first; block < end; block++) {
              copy(block / pieces / bands, block / pieces % bands * lines, block % pieces * length);
            }
          });
    }
  }

  private void add(Axis axis) {
    Axis last = outer.isEmpty() ? null : outer.get(outer.size() - 1);
    if (last != null
        && axis.from() == (long) last.from() * last.size()
        && axis.to() == (long) last.to() * last.size()) {
      outer.set(outer.size() - 1, new Axis(last.size() * axis.size(), last.from(), last.to()));
    } else if (axis.size() != 1) {
      outer.add(axis);
    }
  }

  private void copy(int position, int firstLine, int start) {
    int from = (int) source.storageOffset() + firstLine * across.from() + start * along.from();
    int to = (int) target.storageOffset() + firstLine * across.to() + start * along.to();
    int rest = position;
    for (Axis axis : outer) {
      from += rest % axis.size() * axis.from();
      to += rest % axis.size() * axis.to();
      rest /= axis.size();
    }
    int count = Math.min(length, along.size() - start);
    int height = Math.min(lines, across.size() - firstLine);
    Storage in = source.storage();
    Storage out = target.storage();
    if (in.dtype() == DType.FLOAT32
        && out.dtype() == DType.FLOAT32
        && along.to() == 1
        && along.from() > 0) {
      copyFloats(in.floats(), from, out.floats(), to, count, height);
      return;
    }
    for (int line = 0; line < height; line++) {
      StridedCopies.copy(
          in,
          from + line * across.from(),
          along.from(),
          out,
          to + line * across.to(),
          along.to(),
          count);
    }
  }

  private void copyFloats(float[] in, int from, float[] out, int to, int count, int height) {
    int step = along.from();
    int fromPitch = across.from();
    int toPitch = across.to();
    if (step == 1) {
      for (int line = 0; line < height; line++) {
        System.arraycopy(in, from + line * fromPitch, out, to + line * toPitch, count);
      }
      return;
    }
    int done = 0;
    // Four rows of the source at a time stay in the cache, even if their distance is a power of
    // two.
    for (; done + 4 <= count; done += 4) {
      for (int line = 0, at = from + done * step, place = to + done;
          line < height;
          line++, at += fromPitch, place += toPitch) {
        out[place] = in[at];
        out[place + 1] = in[at + step];
        out[place + 2] = in[at + 2 * step];
        out[place + 3] = in[at + 3 * step];
      }
    }
    for (; done < count; done++) {
      for (int line = 0; line < height; line++) {
        out[to + done + line * toPitch] = in[from + done * step + line * fromPitch];
      }
    }
  }
}
