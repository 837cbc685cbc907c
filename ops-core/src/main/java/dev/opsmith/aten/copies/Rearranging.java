package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Backend;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies of the same shape, with elements moved, replaced or cleared. */
public final class Rearranging {
  private static final double NANOS_PER_ELEMENT = 0.5;

  private Rearranging() {}

  /** Returns a copy with these dimensions reversed. */
  @Op("flip")
  public static Tensor flip(Tensor self, long[] dims) {
    Tensor result = CopyShapes.flip(self, dims);
    if (result.numel() == 0) {
      return result;
    }
    // The source is the result's twin in storage, so each place follows from the result's by a
    // mirror image.
    Tensor source =
        self.isContiguous() || Arrays.equals(self.strides(), result.strides())
            ? self
            : self.clone();
    boolean[] isReversed = Arguments.dims(self, dims);
    int inner =
        IntStream.range(0, self.dim())
            .filter(dim -> self.size(dim) > 1 && result.stride(dim) == 1)
            .findFirst()
            .orElse(-1);
    if (inner < 0) {
      return result.copy_(self);
    }
    int length = (int) self.size(inner);
    long[] shape = result.shape();
    long[] strides = result.strides();
    Parallel.forEach(
        (int) result.numel() / length,
        NANOS_PER_ELEMENT * length,
        (first, end) -> {
          for (int to = first * length; to < end * length; to += length) {
            long from = source.storageOffset() + to;
            for (int dim = 0; dim < shape.length; dim++) {
              from +=
                  isReversed[dim]
                      ? (shape[dim] - 1 - 2 * (to / strides[dim] % shape[dim])) * strides[dim]
                      : 0;
            }
            Elements.copy(
                source.storage(),
                (int) from,
                isReversed[inner] ? -1 : 1,
                result.storage(),
                to,
                1,
                length);
          }
        });
    return result;
  }

  @Kernel(value = "aten::flip", backend = Backend.class)
  static Tensor portableFlip(Tensor self, long[] dims) {
    Tensor flipped = self;
    for (int i = 0; self.numel() > 1 && i < dims.length; i++) {
      long last = self.size(Arguments.dim(self, dims[i])) - 1;
      flipped = flipped.indexSelect(dims[i], Ops.arange(last, -1, -1, null, null, self.device()));
    }
    return CopyShapes.flip(self, dims).copy_(flipped);
  }

  /** Returns a copy with {@code src} where {@code select} would look. */
  @Op("select_scatter")
  @Composite
  public static Tensor selectScatter(Tensor self, Tensor src, long dim, long index) {
    return replacing(self, src, whole -> whole.select(dim, index));
  }

  /** Returns a copy with {@code src} where {@code slice} would look. */
  @Op("slice_scatter")
  @Composite
  public static Tensor sliceScatter(
      Tensor self,
      Tensor src,
      @Default("0") long dim,
      @Default("None") @Nullable Long start,
      @Default("None") @Nullable Long end,
      @Default("1") long step) {
    return replacing(self, src, whole -> whole.slice(dim, start, end, step));
  }

  /** Returns a copy with zeros above a diagonal of the last two dimensions; 0 is the main one. */
  @Op(value = "tril", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor tril(Tensor self, @Default("0") long diagonal) {
    return triangle(self, diagonal, Tensor::gt);
  }

  /** Returns a copy with zeros below a diagonal of the last two dimensions; 0 is the main one. */
  @Op(value = "triu", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor triu(Tensor self, @Default("0") long diagonal) {
    return triangle(self, diagonal, Tensor::lt);
  }

  /** Returns a copy that is rotated along each of these dimensions, or else in row-major order. */
  @Op("roll")
  @Composite
  @KeepsVarargs
  public static Tensor roll(
      Tensor self, @Length(1) long[] shifts, @Length(1) @Default("[]") long[] dims) {
    check(
        shifts.length == Math.max(1, dims.length),
        "needs a shift for each dimension of %s, but got %s",
        dims,
        shifts);
    if (dims.length == 0) {
      return self.flatten().roll(shifts, new long[1]).view(self.shape());
    }
    Tensor result = self;
    for (int i = 0; i < dims.length; i++) {
      long size = self.size(Arguments.dim(self, dims[i]));
      long cut = size - Math.floorMod(shifts[i], Math.max(1, size));
      result =
          Ops.cat(List.of(result.slice(dims[i], cut), result.slice(dims[i], 0L, cut)), dims[i]);
    }
    return result;
  }

  /** Returns a copy with {@code src} where {@code diagonal} would look. */
  @Op("diagonal_scatter")
  @Composite
  public static Tensor diagonalScatter(
      Tensor self,
      Tensor src,
      @Default("0") long offset,
      @Default("0") long dim1,
      @Default("1") long dim2) {
    return replacing(self, src, whole -> whole.diagonal(offset, dim1, dim2));
  }

  /** Returns a copy with dimension 1 reversed. */
  @Op("fliplr")
  @Composite
  public static Tensor fliplr(Tensor self) {
    check(self.dim() >= 2, "%s has fewer than 2 dimensions", self);
    return self.flip(1);
  }

  /** Returns a copy with dimension 0 reversed. */
  @Op("flipud")
  @Composite
  public static Tensor flipud(Tensor self) {
    check(self.dim() >= 1, "%s has no dimensions", self);
    return self.flip(0);
  }

  /**
   * Returns a copy that is turned {@code k} quarter turns, from the first of two dimensions toward
   * the second.
   */
  @Op("rot90")
  @Composite
  public static Tensor rot90(Tensor self, @Default("1") long k, @Default("[0,1]") long[] dims) {
    check(
        dims.length == 2 && self.dim() >= 2,
        "%s cannot be turned in the dimensions %s",
        self,
        dims);
    Arguments.dims(self, dims);
    return switch (Math.floorMod(k, 4)) {
      case 1 -> self.flip(dims[1]).transpose(dims[0], dims[1]);
      case 2 -> self.flip(dims);
      case 3 -> self.flip(dims[0]).transpose(dims[0], dims[1]);
      default -> self.clone(MemoryFormat.CONTIGUOUS);
    };
  }

  private static Tensor replacing(Tensor self, Tensor src, UnaryOperator<Tensor> part) {
    Tensor result = self.clone();
    Tensor target = part.apply(result);
    check(
        Arrays.equals(target.shape(), src.shape()),
        "src is %s, but its place has shape %s",
        src,
        target.shape());
    target.copy_(src);
    return result;
  }

  /** Clears where a column's number compares so with that of the diagonal's column in its row. */
  private static Tensor triangle(Tensor self, long diagonal, BinaryOperator<Tensor> isCleared) {
    check(self.dim() >= 2, "%s has fewer than 2 dimensions", self);
    if (self.numel() == 0) {
      return self.clone();
    }
    long shift = Math.max(-self.size(-2), Math.min(diagonal, self.size(-1)));
    Tensor columns = Ops.arange(self.size(-1), null, null, self.device());
    Tensor onDiagonal = Ops.arange(shift, shift + self.size(-2), 1, null, null, self.device());
    return self.maskedFill(isCleared.apply(columns, onDiagonal.unsqueeze(1)), 0);
  }
}
