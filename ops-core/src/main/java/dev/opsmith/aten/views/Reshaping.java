package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.check;
import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The same elements, in the same row-major order, under another shape. */
@ParamDoc(
    name = "other",
    text =
        "the tensor whose shape the result takes, which must have as many elements as"
            + " {@code self}; its elements are not read")
public final class Reshaping {
  private Reshaping() {}

  /**
   * Returns a view of a tensor with another shape and the same elements in row-major order. It
   * throws if the strides allow no such view, as can happen after a transpose. Use {@code reshape}
   * to get a copy in that case.
   *
   * @param size the new shape, which must have as many elements as {@code self}; one size may be
   *     -1, and is then inferred
   * @return a view of the given shape
   */
  @Op("view")
  @Composite
  @Tags({Tag.PLAIN_VIEW, Tag.NEEDS_COMPATIBLE_STRIDES})
  public static Tensor view(@Aliased Tensor self, long[] size) {
    long[] shape = resolve(self, self.numel(), size);
    long[] strides = stridesFor(self, shape);
    if (strides == null) {
      throw refuse(
          "%s with strides %s has no view of shape %s; use reshape, which copies",
          self, self.strides(), size);
    }
    return self.asStrided(shape, strides);
  }

  /**
   * Returns a tensor with another shape and the same elements in row-major order, and copies them
   * only if necessary.
   *
   * @param shape the new shape, which must have as many elements as {@code self}; one size may be
   *     -1, and is then inferred
   * @return a tensor of the given shape, which is a view if the strides allow one, and otherwise a
   *     copy
   */
  @Op("reshape")
  @Composite
  public static Tensor reshape(@Aliased Tensor self, long[] shape) {
    long[] resolved = resolve(self, self.numel(), shape);
    return (stridesFor(self, resolved) == null ? self.contiguous() : self).view(resolved);
  }

  /**
   * Merges a range of consecutive dimensions into one. For example, merging dimensions 1 to 2 turns
   * the shape {@code [2, 3, 4]} into {@code [2, 12]}. A tensor with no dimensions becomes a vector
   * of one element.
   *
   * @param startDim the first dimension to merge
   * @param endDim the last dimension to merge, which is included; -1 is the tensor's last
   * @return a tensor in which the product of the merged sizes replaces them, which is a view if the
   *     strides allow one, and otherwise a copy
   */
  @Op("flatten")
  @Overload("using_ints")
  @Composite
  public static Tensor flatten(
      @Aliased Tensor self, @Default("0") long startDim, @Default("-1") long endDim) {
    int first = Arguments.dim(self, startDim);
    int last = Arguments.dim(self, endDim);
    check(first <= last, "dimension %s of %s comes after dimension %s", startDim, self, endDim);
    long[] shape = new long[Math.max(1, self.dim()) - (last - first)];
    Arrays.fill(shape, 1);
    for (int dim = 0; dim < self.dim(); dim++) {
      shape[dim <= first ? dim : Math.max(first, dim - (last - first))] *= self.size(dim);
    }
    return self.reshape(shape);
  }

  /**
   * Returns a tensor whose elements are stored without gaps in a given order, and copies them only
   * if necessary.
   *
   * @param memoryFormat the order that the elements must have in storage; {@code PRESERVE} is
   *     accepted only if {@code self} is already contiguous
   * @return {@code self} if it is already stored in that order, and otherwise a copy of the same
   *     shape
   */
  @Op("contiguous")
  @Composite
  public static Tensor contiguous(
      @Aliased Tensor self, @KeywordOnly @Default("contiguous_format") MemoryFormat memoryFormat) {
    check(
        memoryFormat != MemoryFormat.PRESERVE || self.isContiguous(),
        "%s is not contiguous, so that format cannot be preserved",
        self);
    return MemoryFormats.has(self, memoryFormat) ? self : self.clone(memoryFormat);
  }

  /**
   * Returns a view of a tensor with the shape of another. Like {@code view}, it throws if the
   * strides allow no such view.
   *
   * @return a view of {@code self} with the shape of {@code other}
   */
  @Op("view_as")
  @Composite
  public static Tensor viewAs(@Aliased Tensor self, Tensor other) {
    return self.view(other.shape());
  }

  /**
   * Returns the elements of a tensor in the shape of another, as {@code reshape} does.
   *
   * @return a tensor with the shape of {@code other}, which is a view if the strides allow one, and
   *     otherwise a copy
   */
  @Op("reshape_as")
  @Composite
  public static Tensor reshapeAs(@Aliased Tensor self, Tensor other) {
    return self.reshape(other.shape());
  }

  /**
   * Splits one dimension of a tensor into several. For example, splitting dimension 1 into {@code
   * [3, 4]} turns the shape {@code [2, 12]} into {@code [2, 3, 4]}.
   *
   * @param dim the dimension to split; -1 is the last
   * @param sizes the sizes of the new dimensions, whose product must be the size of the old one;
   *     one may be -1, and is then inferred
   * @return a view with the shape of {@code self}, in which {@code sizes} replaces dimension {@code
   *     dim}
   */
  @Op("unflatten")
  @Overload("int")
  @Composite
  public static Tensor unflatten(@Aliased Tensor self, long dim, long[] sizes) {
    int at = Arguments.dim(self, dim);
    check(
        self.dim() > 0 && sizes.length > 0,
        "dimension %s of %s cannot become %s",
        dim,
        self,
        sizes);
    long[] parts = resolve(self, self.size(at), sizes);
    long[] shape =
        Stream.of(
                Arrays.copyOf(self.shape(), at),
                parts,
                Arrays.copyOfRange(self.shape(), at + 1, self.dim()))
            .flatMapToLong(LongStream::of)
            .toArray();
    return self.view(shape);
  }

  /**
   * Returns all the elements of a tensor as a contiguous vector, in row-major order. Unlike that of
   * {@code flatten}, the result is always contiguous.
   *
   * @return a vector, which is a view if {@code self} is contiguous, and otherwise a copy
   */
  @Op("ravel")
  @Composite
  public static Tensor ravel(@Aliased Tensor self) {
    return self.contiguous().flatten();
  }

  private static long[] resolve(Tensor self, long count, long[] size) {
    long[] shape = size.clone();
    int unknown = 0;
    while (unknown < size.length && size[unknown] != -1) {
      unknown++;
    }
    if (unknown < size.length) {
      shape[unknown] = 1;
      long known = Arguments.count(shape);
      check(known > 0, "the -1 in shape %s cannot be worked out for %s", size, self);
      shape[unknown] = count / known;
    }
    check(
        Arguments.count(shape) == count,
        "shape %s does not fit the %s elements of %s",
        size,
        count,
        self);
    return shape;
  }

  /**
   * From the last dimension on, each new one takes its size out of an evenly spaced stretch of old
   * ones.
   */
  private static long @Nullable [] stridesFor(Tensor self, long[] shape) {
    if (self.isContiguous()) {
      return MemoryFormats.strides(shape, null);
    }
    long[] strides = new long[shape.length];
    long stride = 1;
    long left = 1;
    int old = self.dim();
    for (int dim = shape.length - 1; dim >= 0; dim--) {
      while (left % shape[dim] != 0) {
        old--;
        if (left == 1) {
          stride = self.stride(old);
        } else if (self.size(old) > 1 && self.stride(old) != stride * left) {
          return null;
        }
        left *= self.size(old);
      }
      strides[dim] = stride;
      stride *= shape[dim];
      left /= shape[dim];
    }
    return strides;
  }
}
