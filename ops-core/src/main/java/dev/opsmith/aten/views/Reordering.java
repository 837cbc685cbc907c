package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Views with the same elements, whose dimensions are moved, added, dropped or stretched. */
public final class Reordering {
  private Reordering() {}

  /** Returns a view of the whole tensor. */
  @Op("alias")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static Tensor alias(@Aliased Tensor self) {
    return new ViewBuilder(self).keepFrom(0).view();
  }

  /** Returns a view of the whole tensor that no gradient flows through. */
  @Op("detach")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor detach(@Aliased Tensor self) {
    return Outputs.withoutHistory(self.alias());
  }

  /** Returns a view with the dimensions in this order. */
  @Op("permute")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static Tensor permute(@Aliased Tensor self, long[] dims) {
    check(dims.length == self.dim(), "%s must list each dimension of %s", dims, self);
    Arguments.dims(self, dims);
    ViewBuilder axes = new ViewBuilder(self);
    for (long dim : dims) {
      axes.add(self.size((int) dim), self.stride((int) dim));
    }
    return axes.view();
  }

  /** Returns a view with two dimensions swapped. */
  @Op("transpose")
  @Overload("int")
  @Composite
  public static Tensor transpose(@Aliased Tensor self, long dim0, long dim1) {
    int first = Arguments.dim(self, dim0);
    int second = Arguments.dim(self, dim1);
    return self.permute(
        LongStream.range(0, self.dim())
            .map(dim -> dim == first ? second : dim == second ? first : dim)
            .toArray());
  }

  /** Returns a matrix's transpose, as a view. A tensor with fewer dimensions is its own. */
  @Op("t")
  @Composite
  public static Tensor t(@Aliased Tensor self) {
    check(self.dim() <= 2, "%s has more than 2 dimensions; use transpose", self);
    return self.transpose(0, -1);
  }

  /** Returns a view with a new dimension of size 1 at this place. */
  @Op("unsqueeze")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static Tensor unsqueeze(@Aliased Tensor self, long dim) {
    check(
        dim >= -self.dim() - 1 && dim <= self.dim(),
        "%s has no place %s for a new dimension",
        self,
        dim);
    int at = Math.floorMod(dim, self.dim() + 1);
    return new ViewBuilder(self)
        .keep(0, at)
        .add(1, at == self.dim() ? 1 : self.size(at) * self.stride(at))
        .keepFrom(at)
        .view();
  }

  /** Returns a view without any dimension of size 1. */
  @Op("squeeze")
  @Composite
  public static Tensor squeeze(@Aliased Tensor self) {
    return self.squeeze(LongStream.range(0, self.dim()).toArray());
  }

  /** Returns a view without this dimension, if its size is 1. */
  @Op("squeeze")
  @Overload("dim")
  @Composite
  public static Tensor squeeze(@Aliased Tensor self, long dim) {
    return self.squeeze(new long[] {dim});
  }

  /** Returns a view without those of these dimensions whose size is 1. */
  @Op("squeeze")
  @Overload("dims")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static Tensor squeeze(@Aliased Tensor self, long[] dim) {
    boolean[] listed = Arguments.dims(self, dim);
    ViewBuilder axes = new ViewBuilder(self);
    for (int each = 0; each < listed.length; each++) {
      if (!listed[each] || self.size(each) != 1) {
        axes.keep(each, each + 1);
      }
    }
    return axes.view();
  }

  /**
   * Returns a view in which dimensions of size 1, and new leading ones, repeat their element.
   *
   * @param size the view's shape; -1 keeps a size
   * @param implicit ignored
   */
  @Op("expand")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static Tensor expand(
      @Aliased Tensor self, long[] size, @KeywordOnly @Default("False") boolean implicit) {
    check(size.length >= self.dim(), "%s does not stretch to shape %s", self, size);
    ViewBuilder axes = new ViewBuilder(self);
    for (int i = 0; i < size.length; i++) {
      int dim = i - (size.length - self.dim());
      if (dim >= 0 && (size[i] == -1 || size[i] == self.size(dim))) {
        axes.keep(dim, dim + 1);
      } else {
        check(
            size[i] >= 0 && (dim < 0 || self.size(dim) == 1),
            "%s does not stretch to shape %s",
            self,
            size);
        axes.add(size[i], 0);
      }
    }
    return axes.view();
  }

  /** Returns a view with the dimensions in reverse order. */
  @Op("numpy_T")
  @Composite
  public static Tensor reversed(@Aliased Tensor self) {
    return self.permute(LongStream.rangeClosed(1, self.dim()).map(back -> -back).toArray());
  }

  /** Returns a view with the last two dimensions swapped. */
  @Op("mT")
  @Composite
  public static Tensor matrixTranspose(@Aliased Tensor self) {
    return self.dim() == 0 ? self.alias() : self.transpose(-2, -1);
  }

  /** NumPy's name for {@code transpose}. */
  @Op("swapaxes")
  @Composite
  public static Tensor swapAxes(@Aliased Tensor self, long axis0, long axis1) {
    return self.transpose(axis0, axis1);
  }

  /** Returns a view with one dimension moved to another place. */
  @Op("movedim")
  @Overload("int")
  @Composite
  public static Tensor move(@Aliased Tensor self, long source, long destination) {
    return self.movedim(new long[] {source}, new long[] {destination});
  }

  /** Returns a view with some dimensions moved to other places, and the rest in their order. */
  @Op("movedim")
  @Overload("intlist")
  @Composite
  public static Tensor move(@Aliased Tensor self, long[] source, long[] destination) {
    check(
        source.length == destination.length, "%s and %s must have one length", source, destination);
    boolean[] isMoved = Arguments.dims(self, source);
    boolean[] isTaken = Arguments.dims(self, destination);
    PrimitiveIterator.OfInt rest =
        IntStream.range(0, self.dim()).filter(dim -> !isMoved[dim]).iterator();
    long[] order = new long[self.dim()];
    for (int dim = 0; dim < order.length; dim++) {
      order[dim] = isTaken[dim] ? 0 : rest.nextInt();
    }
    for (int i = 0; i < source.length && order.length > 0; i++) {
      order[Arguments.dim(self, destination[i])] = source[i];
    }
    return self.permute(order);
  }

  /** Does {@code expand}, to another tensor's shape. */
  @Op("expand_as")
  @Composite
  public static Tensor expandAs(@Aliased Tensor self, Tensor other) {
    return self.expand(other.shape());
  }

  /** NumPy's name for {@code expand}. */
  @Op("broadcast_to")
  @Composite
  public static Tensor broadcastTo(@Aliased Tensor self, long[] size) {
    return self.expand(size);
  }

  /** Swaps the last two dimensions, and conjugates a complex tensor. */
  @Op("mH")
  @Composite
  public static Tensor adjointMatrices(@Aliased Tensor self) {
    return self.mT().conj();
  }

  /** Transposes a matrix, and conjugates a complex one. */
  @Op("matrix_H")
  @Composite
  public static Tensor adjoint(@Aliased Tensor self) {
    check(self.dim() == 2 || self.dim() == 0, "%s is no matrix; use mH for a batch", self);
    return self.t().conj();
  }
}
