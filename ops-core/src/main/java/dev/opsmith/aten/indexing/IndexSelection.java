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
public final class IndexSelection {
  private IndexSelection() {}

  /** Returns a copy with a number at these positions of a dimension. */
  @Op(value = "index_fill", variants = Op.Variant.IN_PLACE)
  @Overload("int_Scalar")
  @Composite
  public static Tensor indexFill(Tensor self, long dim, Tensor index, Scalar value) {
    return write(self.clone(), dim, index, self.newEmpty().fill_(value), false);
  }

  /** Returns a copy with the slices of {@code source} at these positions of a dimension. */
  @Op("index_copy")
  @Composite
  public static Tensor indexCopy(Tensor self, long dim, Tensor index, Tensor source) {
    return self.clone().indexCopy_(dim, index, source);
  }

  /** Writes the slices of {@code source} at these positions of a dimension. */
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
   * Returns a copy with {@code alpha} times the slices of {@code source} added at these positions
   * of a dimension.
   */
  @Op("index_add")
  @Composite
  public static Tensor indexAdd(
      Tensor self, long dim, Tensor index, Tensor source, @KeywordOnly @Default("1") Scalar alpha) {
    return self.clone().indexAdd_(dim, index, source, alpha);
  }

  /** Adds {@code alpha} times the slices of {@code source} at these positions of a dimension. */
  @Op("index_add_")
  @Composite
  public static Tensor indexAddInPlace(
      Tensor self, long dim, Tensor index, Tensor source, @KeywordOnly @Default("1") Scalar alpha) {
    Tensor slices = slices(self, dim, index, source);
    Tensor scaled =
        alpha.equals(Scalar.of(1)) ? slices : slices.mul(source.newEmpty().fill_(alpha));
    return write(self, dim, index, scaled, true);
  }

  /** Returns the elements where a mask is true, in row-major order. They broadcast together. */
  @Op("masked_select")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_SHAPE)
  public static Tensor maskedSelect(Tensor self, Tensor mask) {
    long[] shape = IndexShapes.covered(self, mask);
    return self.expand(shape).flatten().get(mask.expand(shape).flatten());
  }

  /**
   * Returns a copy with the first elements of {@code source}, in row-major order, where a mask is
   * true.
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
   * Adds a last dimension that is 1 at each element's class, and 0 elsewhere. With -1, there are as
   * many classes as the elements need.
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
   * Returns a copy with the value of a tensor that has no dimensions at these positions of a
   * dimension.
   */
  @Op(value = "index_fill", variants = Op.Variant.IN_PLACE)
  @Overload("int_Tensor")
  @Composite
  public static Tensor indexFill(Tensor self, long dim, Tensor index, Tensor value) {
    return write(self.clone(), dim, index, self.newEmpty().fill_(value), false);
  }

  /** Returns the elements at these positions in row-major order. */
  @Op("take")
  @Composite
  public static Tensor take(Tensor self, Tensor index) {
    IndexChecks.checkDtype(index);
    return self.flatten().index(List.of(index));
  }

  /**
   * Returns a copy with the elements of {@code source} written, or added, at these positions in
   * row-major order.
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
   * Does {@code gather} after broadcasting the other dimensions, or without a dimension on all
   * elements in row-major order.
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

  /** Another name for {@code nonzero}. */
  @Op("argwhere")
  @Composite
  @Tags({Tag.NON_DIFFERENTIABLE, Tag.DATA_DEPENDENT_SHAPE})
  public static Tensor argwhere(Tensor self) {
    return self.nonzero();
  }

  /** Returns the positions of the elements that are not zero, as a vector for each dimension. */
  @Op("nonzero_numpy")
  @Composite
  @Tags({Tag.NON_DIFFERENTIABLE, Tag.DATA_DEPENDENT_SHAPE})
  public static List<Tensor> nonzeroNumpy(Tensor self) {
    return (self.dim() == 0 ? self.unsqueeze(0) : self).nonzero().unbindCopy(1);
  }

  /**
   * Does {@code nonzero} with a fixed number of rows. Those that are left over hold {@code
   * fillValue}.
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
