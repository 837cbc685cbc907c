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

  /**
   * Returns a view of a whole tensor, which is another tensor object over the same storage.
   *
   * @return a view with the shape and strides of {@code self}
   */
  @Op("alias")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static Tensor alias(@Aliased Tensor self) {
    return new ViewBuilder(self).keepFrom(0).view();
  }

  /**
   * Returns a view of a whole tensor through which no gradient flows. A write to either tensor
   * still shows in both.
   *
   * @return a view with the shape and strides of {@code self}, which does not require a gradient
   */
  @Op("detach")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor detach(@Aliased Tensor self) {
    return Outputs.withoutHistory(self.alias());
  }

  /**
   * Returns a view of a tensor with its dimensions in another order. For example, the order {@code
   * [2, 0, 1]} turns the shape {@code [3, 4, 5]} into {@code [5, 3, 4]}.
   *
   * @param dims for each dimension of the result, the dimension of {@code self} that it is; each
   *     must be listed once, and -1 is the last
   * @return a view whose dimension {@code i} is dimension {@code dims[i]} of {@code self}
   */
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

  /**
   * Returns a view of a tensor with two dimensions swapped.
   *
   * @param dim0 one of the dimensions to swap; -1 is the last
   * @param dim1 the other dimension to swap
   * @return a view with the shape of {@code self}, except that the two sizes are swapped
   */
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

  /**
   * Returns the transpose of a matrix, as a view. A tensor with fewer than two dimensions is its
   * own transpose.
   *
   * @param self a tensor with at most two dimensions
   * @return a view of shape {@code [columns, rows]}, or with the shape of {@code self} if that has
   *     fewer than two dimensions
   */
  @Op("t")
  @Composite
  public static Tensor t(@Aliased Tensor self) {
    check(self.dim() <= 2, "%s has more than 2 dimensions; use transpose", self);
    return self.transpose(0, -1);
  }

  /**
   * Returns a view of a tensor with a new dimension of size 1. For example, position 1 turns the
   * shape {@code [3, 4]} into {@code [3, 1, 4]}.
   *
   * @param dim the position of the new dimension in the result; -1 puts it last
   * @return a view with one more dimension than {@code self}
   */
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

  /**
   * Returns a view of a tensor without its dimensions of size 1. For example, the shape {@code [1,
   * 3, 1, 4]} becomes {@code [3, 4]}.
   *
   * @return a view with the shape of {@code self} without any size of 1
   */
  @Op("squeeze")
  @Composite
  public static Tensor squeeze(@Aliased Tensor self) {
    return self.squeeze(LongStream.range(0, self.dim()).toArray());
  }

  /**
   * Returns a view of a tensor without one dimension, if the size of that dimension is 1. A
   * dimension of any other size stays.
   *
   * @param dim the dimension to remove; -1 is the last
   * @return a view with the shape of {@code self}, without dimension {@code dim} if its size is 1
   */
  @Op("squeeze")
  @Overload("dim")
  @Composite
  public static Tensor squeeze(@Aliased Tensor self, long dim) {
    return self.squeeze(new long[] {dim});
  }

  /**
   * Returns a view of a tensor without those of the listed dimensions that have size 1. A dimension
   * of any other size stays.
   *
   * @param dim the dimensions to remove, each listed at most once; -1 is the last, and an empty
   *     list removes none
   * @return a view with the shape of {@code self}, without the listed dimensions of size 1
   */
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
   * Broadcasts a tensor to a larger shape without copying it. The view repeats the elements along
   * dimensions of size 1 and along new leading ones, so several of its elements can share one place
   * in storage.
   *
   * @param size the shape of the result, which may have more leading dimensions than {@code self};
   *     -1 keeps the size of an existing dimension
   * @param implicit has no effect; it is there to match PyTorch's schema
   * @return a view of the given shape, with a stride of 0 in each repeated dimension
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

  /**
   * Returns a view of a tensor with all its dimensions in reverse order.
   *
   * @return a view whose shape is that of {@code self} reversed
   */
  @Op("numpy_T")
  @Composite
  public static Tensor reversed(@Aliased Tensor self) {
    return self.permute(LongStream.rangeClosed(1, self.dim()).map(back -> -back).toArray());
  }

  /**
   * Transposes each matrix in a tensor, by swapping the last two dimensions.
   *
   * @param self matrices of shape {@code [..., rows, columns]}, or a tensor with no dimensions,
   *     which stays as it is
   * @return a view of shape {@code [..., columns, rows]}
   */
  @Op("mT")
  @Composite
  public static Tensor matrixTranspose(@Aliased Tensor self) {
    return self.dim() == 0 ? self.alias() : self.transpose(-2, -1);
  }

  /**
   * Returns a view of a tensor with two dimensions swapped. It is the same as {@code transpose},
   * under NumPy's name.
   *
   * @param axis0 one of the dimensions to swap; -1 is the last
   * @param axis1 the other dimension to swap
   * @return a view with the shape of {@code self}, except that the two sizes are swapped
   */
  @Op("swapaxes")
  @Composite
  public static Tensor swapAxes(@Aliased Tensor self, long axis0, long axis1) {
    return self.transpose(axis0, axis1);
  }

  /**
   * Returns a view of a tensor with one dimension moved to another position. The other dimensions
   * keep their order, so moving 0 to 2 turns the shape {@code [3, 4, 5]} into {@code [4, 5, 3]}.
   *
   * @param source the dimension to move; -1 is the last
   * @param destination the position of that dimension in the result; -1 is the last
   * @return a view with the sizes of {@code self} in the new order
   */
  @Op("movedim")
  @Overload("int")
  @Composite
  public static Tensor move(@Aliased Tensor self, long source, long destination) {
    return self.movedim(new long[] {source}, new long[] {destination});
  }

  /**
   * Returns a view of a tensor with several dimensions moved to other positions. The other
   * dimensions keep their order.
   *
   * @param source the dimensions to move, each listed at most once; -1 is the last
   * @param destination the position of each of those dimensions in the result, each listed at most
   *     once
   * @return a view with the sizes of {@code self} in the new order
   */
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

  /**
   * Broadcasts a tensor to the shape of another without copying it, as {@code expand} does.
   *
   * @param other the tensor whose shape the result takes; its elements are not read
   * @return a view of {@code self} with the shape of {@code other}
   */
  @Op("expand_as")
  @Composite
  public static Tensor expandAs(@Aliased Tensor self, Tensor other) {
    return self.expand(other.shape());
  }

  /**
   * Broadcasts a tensor to a larger shape without copying it. It is the same as {@code expand},
   * under NumPy's name.
   *
   * @param size the shape of the result, which may have more leading dimensions than {@code self};
   *     -1 keeps the size of an existing dimension
   * @return a view of the given shape, with a stride of 0 in each repeated dimension
   */
  @Op("broadcast_to")
  @Composite
  public static Tensor broadcastTo(@Aliased Tensor self, long[] size) {
    return self.expand(size);
  }

  /**
   * Returns the conjugate transpose of each matrix in a tensor. For a real tensor, it is the same
   * as {@code mT}.
   *
   * @param self matrices of shape {@code [..., rows, columns]}, or a tensor with no dimensions,
   *     which is only conjugated
   * @return a tensor of shape {@code [..., columns, rows]}, which is a view if {@code self} is real
   *     and a copy if it is complex
   */
  @Op("mH")
  @Composite
  public static Tensor adjointMatrices(@Aliased Tensor self) {
    return self.mT().conj();
  }

  /**
   * Returns the conjugate transpose of one matrix. For a batch of matrices, use {@code mH}.
   *
   * @param self a matrix of shape {@code [rows, columns]}, or a tensor with no dimensions, which is
   *     only conjugated
   * @return a tensor of shape {@code [columns, rows]}, which is a view if {@code self} is real and
   *     a copy if it is complex
   */
  @Op("matrix_H")
  @Composite
  public static Tensor adjoint(@Aliased Tensor self) {
    check(self.dim() == 2 || self.dim() == 0, "%s is no matrix; use mH for a batch", self);
    return self.t().conj();
  }
}
