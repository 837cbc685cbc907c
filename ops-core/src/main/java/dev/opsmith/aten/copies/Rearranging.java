package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Backend;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Lines;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Copies of the same shape, with elements moved, replaced or cleared. */
public final class Rearranging {
  private Rearranging() {}

  /** Returns a copy with these dimensions reversed. */
  @Op("flip")
  public static Tensor flip(Tensor self, long[] dims) {
    Tensor result = CopyShapes.flip(self, dims);
    Lines.forEach(
        Arguments.dims(self, dims),
        lines -> {
          long length = lines[0].length();
          for (long i = 0; i < length; i++) {
            lines[1].set(i, lines[0], length - 1 - i);
          }
        },
        self,
        result);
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
