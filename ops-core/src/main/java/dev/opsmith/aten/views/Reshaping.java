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
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The same elements, in the same row-major order, under another shape. */
public final class Reshaping {
  private Reshaping() {}

  /**
   * Returns a view of another shape, or refuses if the strides allow none.
   *
   * @param size the shape; one size may be -1, to be worked out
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
   * Returns a view of another shape if the strides allow one, and otherwise a copy.
   *
   * @param shape one size may be -1, to be worked out
   */
  @Op("reshape")
  @Composite
  public static Tensor reshape(@Aliased Tensor self, long[] shape) {
    long[] resolved = resolve(self, self.numel(), shape);
    return (stridesFor(self, resolved) == null ? self.contiguous() : self).view(resolved);
  }

  /** Merges a range of dimensions, ends included, as {@code reshape} would. */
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

  /** Returns the tensor itself if it is stored in this format, and otherwise a copy that is. */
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

  /** Does {@code view}, to another tensor's shape. */
  @Op("view_as")
  @Composite
  public static Tensor viewAs(@Aliased Tensor self, Tensor other) {
    return self.view(other.shape());
  }

  /** Does {@code reshape}, to another tensor's shape. */
  @Op("reshape_as")
  @Composite
  public static Tensor reshapeAs(@Aliased Tensor self, Tensor other) {
    return self.reshape(other.shape());
  }

  /** Returns a view with one dimension split into several; one of their sizes may be -1. */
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

  /** NumPy's name for {@code flatten}. */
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
