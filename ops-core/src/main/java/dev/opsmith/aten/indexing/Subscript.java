package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.check;
import static java.util.Objects.requireNonNull;

import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some tensors of positions, checked against a tensor, and the shape of what they select from it.
 */
final class Subscript {
  final Tensor self;

  /** The positions for each dimension, or null where it is kept whole. Not all are null. */
  final @Nullable Tensor[] positions;

  /** The shape that the positions broadcast to. */
  final long[] picks;

  /** Where the dimensions of the picks start in the selection. */
  private final int place;

  /** The dimensions of the tensor that are kept whole. */
  private final int[] kept;

  Subscript(Tensor self, @Nullable Tensor[] positions) {
    this.self = self;
    this.positions = positions;
    int[] picked = IntStream.range(0, self.dim()).filter(dim -> positions[dim] != null).toArray();
    long[] shape = {};
    for (int dim : picked) {
      shape = Arguments.broadcast(shape, requireNonNull(positions[dim]).shape());
    }
    this.picks = shape;
    for (int dim : picked) {
      IndexChecks.checkDtype(requireNonNull(positions[dim]));
      if (Arguments.count(picks) > 0) {
        IndexChecks.checkHasPositions(self, dim);
      }
    }
    // The picks stand where their dimensions did if those are neighbours, and otherwise first.
    this.place = picked[picked.length - 1] - picked[0] == picked.length - 1 ? picked[0] : 0;
    this.kept = IntStream.range(0, self.dim()).filter(dim -> positions[dim] == null).toArray();
  }

  /** Takes indices as {@code index} does, and a function that does the work of {@code nonzero}. */
  static Subscript of(Tensor self, List<@Nullable Tensor> indices, UnaryOperator<Tensor> nonzero) {
    check(indices.stream().anyMatch(Objects::nonNull), "needs at least one index for %s", self);
    @Nullable Tensor[] positions = new Tensor[self.dim()];
    int dim = 0;
    for (Tensor index : indices) {
      boolean isMask = index != null && Arguments.isMask(index);
      int end = dim + (index != null && isMask ? index.dim() : 1);
      check(end <= self.dim(), "there are more indices than %s has dimensions", self);
      if (index != null && isMask) {
        check(
            end > dim && Arrays.equals(index.shape(), Arrays.copyOfRange(self.shape(), dim, end)),
            "the mask %s does not fit %s from dimension %s on",
            index,
            self,
            dim);
        Tensor found = nonzero.apply(index);
        for (int each = dim; each < end; each++) {
          positions[each] = found.select(1, each - dim);
        }
      } else {
        positions[dim] = index;
      }
      dim = end;
    }
    return new Subscript(self, positions);
  }

  long[] shape() {
    return inSelection(picks, self.shape());
  }

  Tensor allocate() {
    return Outputs.allocateOn(self.device(), self.dtype(), shape());
  }

  /**
   * Puts numbers for the dimensions of the picks and of the tensor in the order of the selection's.
   */
  long[] inSelection(long[] ofPicks, long[] ofSelf) {
    long[] merged = new long[kept.length + picks.length];
    System.arraycopy(ofPicks, 0, merged, place, picks.length);
    for (int i = 0; i < kept.length; i++) {
      merged[i < place ? i : i + picks.length] = ofSelf[kept[i]];
    }
    return merged;
  }
}
