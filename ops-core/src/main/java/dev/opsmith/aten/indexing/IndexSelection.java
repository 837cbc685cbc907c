package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.ArgumentTags;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Common cases of indexing: by a vector of positions in one dimension, and by a mask. */
@ParamDoc(name = "self", text = "the tensor whose elements are the starting values")
@ParamDoc(
    name = "index",
    text =
        "the int64 or int32 positions, as a vector or a tensor with no dimensions; a"
            + " negative one counts from the end")
@ParamDoc(
    name = "source",
    text =
        "the slices, with the dtype and shape of {@code self}, except that dimension"
            + " {@code dim} has one position for each element of {@code index}")
@ParamDoc(name = "alpha", text = "the factor by which {@code source} is multiplied")
public final class IndexSelection {
  private IndexSelection() {}

  /**
   * Fills the slices at given positions of a dimension with a number. The other elements are those
   * of {@code self}.
   *
   * @param value the number to write, which must be within the range of the dtype of {@code self}
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "index_fill", variants = Op.Variant.IN_PLACE)
  @Overload("int_Scalar")
  @Composite
  public static Tensor indexFill(Tensor self, long dim, Tensor index, Scalar value) {
    return write(self.clone(), dim, index, self.newEmpty().fill_(value), false);
  }

  /**
   * Returns a copy of a tensor in which the slices at given positions of a dimension are replaced.
   * For dimension 0, {@code source[i]} goes to position {@code index[i]}. If a position is
   * repeated, the last slice wins.
   *
   * @return a new tensor with the shape of {@code self}
   */
  @Op("index_copy")
  @Composite
  public static Tensor indexCopy(Tensor self, long dim, Tensor index, Tensor source) {
    return self.clone().indexCopy_(dim, index, source);
  }

  /**
   * Replaces the slices at given positions of a dimension, in place. For dimension 0, {@code
   * source[i]} goes to position {@code index[i]}. If a position is repeated, the last slice wins.
   *
   * @param self the tensor to change
   * @return {@code self}
   */
  @Op("index_copy_")
  @Composite
  public static Tensor indexCopyInPlace(Tensor self, long dim, Tensor index, Tensor source) {
    return write(self, dim, index, slices(self, dim, index, source), false);
  }

  /** A decoder writes one position of its cache for each token, which is a plain copy. */
  @Kernel(value = "aten::index_copy_", backend = Cpu.class)
  static Tensor copyToOnePosition(Tensor self, long dim, Tensor index, Tensor source) {
    if (index.dim() == 1
        && index.numel() == 1
        && index.dtype() == DType.INT64
        && self.dim() > 0
        && self.isContiguous()
        && source.isContiguous()
        && source.dtype() == self.dtype()
        && !Elements.mayOverlap(self, source)) {
      int at = Arguments.dim(self, dim);
      long position = index.storage().longs()[(int) index.storageOffset()];
      long[] shape = self.shape();
      shape[at] = 1;
      if (position >= 0
          && position < self.size(at)
          && source.numel() > 0
          && Arrays.equals(shape, source.shape())) {
        int length = 1;
        for (int inner = at + 1; inner < shape.length; inner++) {
          length *= (int) shape[inner];
        }
        for (int done = 0; done < source.numel(); done += length) {
          Elements.copy(
              source.storage(),
              (int) source.storageOffset() + done,
              1,
              self.storage(),
              (int) (self.storageOffset() + done * self.size(at) + position * length),
              1,
              length);
        }
        return self;
      }
    }
    return indexCopyInPlace(self, dim, index, source);
  }

  /**
   * Returns a copy of a tensor with slices added at given positions of a dimension. For dimension
   * 0, {@code alpha * source[i]} is added at position {@code index[i]}. All the slices for a
   * repeated position are added.
   *
   * @return a new tensor with the shape of {@code self}
   */
  @Op("index_add")
  @Composite
  public static Tensor indexAdd(
      Tensor self, long dim, Tensor index, Tensor source, @KeywordOnly @Default("1") Scalar alpha) {
    return self.clone().indexAdd_(dim, index, source, alpha);
  }

  /**
   * Adds slices to a tensor at given positions of a dimension, in place. For dimension 0, {@code
   * alpha * source[i]} is added at position {@code index[i]}. All the slices for a repeated
   * position are added.
   *
   * @param self the tensor to change
   * @return {@code self}
   */
  @Op("index_add_")
  @Composite
  public static Tensor indexAddInPlace(
      Tensor self, long dim, Tensor index, Tensor source, @KeywordOnly @Default("1") Scalar alpha) {
    Tensor slices = slices(self, dim, index, source);
    Tensor scaled =
        alpha.equals(Scalar.of(1)) ? slices : slices.mul(source.newEmpty().fill_(alpha));
    return write(self, dim, index, scaled, true);
  }

  /**
   * Returns the elements of a tensor where a mask is true, in row-major order.
   *
   * @param self the tensor to select from
   * @param mask a bool tensor, which is broadcast with {@code self}
   * @return a new vector with one element for each true element of the broadcast mask
   */
  @Op("masked_select")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_SHAPE)
  public static Tensor maskedSelect(Tensor self, Tensor mask) {
    long[] shape = IndexShapes.covered(self, mask);
    return self.expand(shape).flatten().get(mask.expand(shape).flatten());
  }

  /**
   * Returns a copy of a tensor in which the elements where a mask is true are replaced by
   * consecutive elements of another tensor. Both are taken in row-major order.
   *
   * @param mask a bool tensor, which is broadcast with {@code self}
   * @param source the new values, in any shape and with the dtype of {@code self}; there must be at
   *     least one for each true element of the broadcast mask
   * @return a new tensor with the shape that {@code self} and {@code mask} broadcast to
   */
  @Op("masked_scatter")
  @Composite
  public static Tensor maskedScatter(Tensor self, Tensor mask, Tensor source) {
    long[] shape = IndexShapes.scatteredShape(self, mask, source);
    Tensor places = mask.expand(shape).flatten().nonzero().flatten();
    return self.expand(shape)
        .flatten()
        .indexCopy(0, places, source.flatten().narrow(0, 0, places.numel()))
        .view(shape);
  }

  /**
   * Encodes class indices as one-hot vectors, which are 1 at the index and 0 elsewhere.
   *
   * @param self the int64 class indices, in any shape; each is at least 0 and less than the number
   *     of classes
   * @param numClasses the number of classes; -1 means one more than the greatest index
   * @return a new int64 tensor with the shape of {@code self} followed by the number of classes
   */
  @Op("one_hot")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor oneHot(
      Tensor self, @ArgumentTags(ArgumentTag.INFERRED_FROM_DATA) @Default("-1") long numClasses) {
    check(self.dtype() == DType.INT64, "classes are int64, but got %s", self);
    long[] shape = Arrays.copyOf(self.shape(), self.dim() + 1);
    shape[self.dim()] = numClasses == -1 ? self.max().item().longValue() + 1 : numClasses;
    return self.newZeros(shape).scatter(-1, self.unsqueeze(-1), 1);
  }

  /**
   * Fills the slices at given positions of a dimension with the value of a tensor that has no
   * dimensions. The other elements are those of {@code self}.
   *
   * @param value a tensor with no dimensions, whose value is converted to the dtype of {@code self}
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "index_fill", variants = Op.Variant.IN_PLACE)
  @Overload("int_Tensor")
  @Composite
  public static Tensor indexFill(Tensor self, long dim, Tensor index, Tensor value) {
    return write(self.clone(), dim, index, self.newEmpty().fill_(value), false);
  }

  /**
   * Reads elements at given positions, as if the tensor were flattened in row-major order.
   *
   * @param self the tensor to read from
   * @param index the int64 or int32 positions, in any shape; a negative one counts from the end
   * @return a new tensor with the shape of {@code index} and the dtype of {@code self}
   */
  @Op("take")
  @Composite
  public static Tensor take(Tensor self, Tensor index) {
    IndexChecks.checkDtype(index);
    return self.flatten().index(List.of(index));
  }

  /**
   * Writes or adds values at given positions, as if the tensor were flattened in row-major order.
   * If several values replace the same element, the last one wins.
   *
   * @param index the int64 or int32 positions, in any shape; a negative one counts from the end
   * @param source the values, with the dtype of {@code self} and as many elements as {@code index}
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "put", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor put(
      Tensor self, Tensor index, Tensor source, @Default("False") boolean accumulate) {
    IndexChecks.checkDtype(index);
    check(
        index.numel() == source.numel(),
        "%s must have an element for each position of %s",
        source,
        index);
    return self.flatten()
        .indexPut(List.of(index.flatten()), source.flatten(), accumulate)
        .view(self.shape());
  }

  /**
   * Reads elements at given positions along a dimension, such as those that {@code argsort}
   * returns. It works as {@code gather} does, but broadcasts the other dimensions and accepts
   * negative positions.
   *
   * @param self the tensor to read from
   * @param indices the int64 or int32 positions, with as many dimensions as {@code self} unless
   *     {@code dim} is null; a negative one counts from the end
   * @param dim the dimension that the positions refer to; null flattens both tensors in row-major
   *     order
   * @return a new tensor with the size of {@code indices} in dimension {@code dim} and the
   *     broadcast sizes in the others, or a vector if {@code dim} is null
   */
  @Op("take_along_dim")
  @Composite
  public static Tensor takeAlongDim(
      Tensor self, Tensor indices, @Default("None") @Nullable Long dim) {
    IndexChecks.checkDtype(indices);
    if (dim == null) {
      return self.take(indices.flatten());
    }
    check(self.dim() == indices.dim(), "%s and %s must have as many dimensions", self, indices);
    long size = Sizes.along(self, dim);
    long[] shape = Arguments.broadcast(Sizes.with(self, dim, 1), Sizes.with(indices, dim, 1));
    return self.expand(Arguments.broadcast(shape, self.shape()))
        .gather(
            dim,
            indices.add(indices.lt(0), size).expand(Arguments.broadcast(shape, indices.shape())));
  }

  /**
   * Returns the coordinates of the elements that are not zero, in row-major order. It is the same
   * as {@code nonzero}.
   *
   * @param self the tensor to search, which must not be complex
   * @return an int64 matrix of shape {@code [count, self.dim()]}, with the coordinates of one
   *     element in each row
   */
  @Op("argwhere")
  @Composite
  @Tags({Tag.NON_DIFFERENTIABLE, Tag.DATA_DEPENDENT_SHAPE})
  public static Tensor argwhere(Tensor self) {
    return self.nonzero();
  }

  /**
   * Returns the coordinates of the elements that are not zero, as one vector for each dimension.
   * The elements are in row-major order, and a tensor with no dimensions counts as a vector.
   *
   * @param self the tensor to search, which must not be complex
   * @return one int64 vector of shape {@code [count]} for each dimension of {@code self}
   */
  @Op("nonzero_numpy")
  @Composite
  @Tags({Tag.NON_DIFFERENTIABLE, Tag.DATA_DEPENDENT_SHAPE})
  public static List<Tensor> nonzeroNumpy(Tensor self) {
    return (self.dim() == 0 ? self.unsqueeze(0) : self).nonzero().unbindCopy(1);
  }

  /**
   * Returns the coordinates of the first elements that are not zero, in a fixed number of rows.
   * Unlike that of {@code nonzero}, the shape of the result does not depend on the data.
   *
   * @param self the tensor to search, which must not be complex
   * @param size the number of rows, 0 or more; any further elements are left out
   * @param fillValue the number that fills the remaining rows if too few elements are found
   * @return an int64 matrix of shape {@code [size, self.dim()]}, with the coordinates of one
   *     element in each row, in row-major order
   */
  @Op("nonzero_static")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor nonzeroStatic(
      Tensor self, @KeywordOnly long size, @Default("-1") long fillValue) {
    check(size >= 0, "size is %s, and must not be negative", size);
    Tensor result = self.newFull(new long[] {size, self.dim()}, fillValue, DType.INT64);
    if (!self.device().equals(Device.META)) {
      Tensor found = self.nonzero().slice(0, 0L, size);
      result.narrow(0, 0, found.size(0)).copy_(found);
    }
    RealNumbers.require(self);
    return result;
  }

  private static Tensor write(
      Tensor self, long dim, Tensor index, Tensor values, boolean accumulate) {
    IndexChecks.checkDtype(index);
    check(index.dim() <= 1, "index is %s, and must have at most one dimension", index);
    List<@Nullable Tensor> indices =
        new ArrayList<>(Collections.nCopies(Arguments.dim(self, dim), null));
    indices.add(index.flatten());
    (self.dim() == 0 ? self.view(1) : self).indexPut_(indices, values, accumulate);
    return self;
  }

  private static Tensor slices(Tensor self, long dim, Tensor index, Tensor source) {
    int at = Arguments.dim(self, dim);
    long[] shape =
        IntStream.range(0, self.dim())
            .mapToLong(each -> each == at ? index.numel() : self.size(each))
            .toArray();
    check(
        Arrays.equals(source.shape(), shape),
        "source is %s, but its place has shape %s",
        source,
        shape);
    return source;
  }
}
