package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

import dev.opsmith.DType;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.NonDifferentiable;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.kernel.Arguments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Common cases of indexing: by a vector of positions in one dimension, and by a mask. */
public final class Selections {
  private Selections() {}

  /** Returns a copy with a number at these positions of a dimension. */
  @Op("index_fill")
  @Overload("int_Scalar")
  @Composite
  public static Tensor indexFill(Tensor self, long dim, Tensor index, Scalar value) {
    return write(
        "aten::index_fill.int_Scalar",
        within("aten::index_fill.int_Scalar", self::clone),
        dim,
        index,
        within("aten::index_fill.int_Scalar", () -> self.newEmpty().fill_(value)),
        false);
  }

  /** Returns a copy with the slices of {@code source} at these positions of a dimension. */
  @Op("index_copy")
  @Composite
  public static Tensor indexCopy(Tensor self, long dim, Tensor index, Tensor source) {
    return within("aten::index_copy", () -> self.clone().indexCopy_(dim, index, source));
  }

  /** Writes the slices of {@code source} at these positions of a dimension. */
  @Op("index_copy_")
  @Composite
  public static Tensor indexCopyInPlace(Tensor self, long dim, Tensor index, Tensor source) {
    return write(
        "aten::index_copy_",
        self,
        dim,
        index,
        slices("aten::index_copy_", self, dim, index, source),
        false);
  }

  /**
   * Returns a copy with {@code alpha} times the slices of {@code source} added at these positions
   * of a dimension.
   */
  @Op("index_add")
  @Composite
  public static Tensor indexAdd(
      Tensor self, long dim, Tensor index, Tensor source, @KeywordOnly @Default("1") Scalar alpha) {
    return within("aten::index_add", () -> self.clone().indexAdd_(dim, index, source, alpha));
  }

  /** Adds {@code alpha} times the slices of {@code source} at these positions of a dimension. */
  @Op("index_add_")
  @Composite
  public static Tensor indexAddInPlace(
      Tensor self, long dim, Tensor index, Tensor source, @KeywordOnly @Default("1") Scalar alpha) {
    String op = "aten::index_add_";
    Tensor scaled =
        within(op, () -> slices(op, self, dim, index, source).mul(source.newEmpty().fill_(alpha)));
    return write(op, self, dim, index, scaled, true);
  }

  /** Returns the elements where a mask is true, in row-major order. They broadcast together. */
  @Op("masked_select")
  @Composite
  public static Tensor maskedSelect(Tensor self, Tensor mask) {
    String op = "aten::masked_select";
    long[] shape = covered(op, self, mask);
    return within(op, () -> self.expand(shape).flatten().get(mask.expand(shape).flatten()));
  }

  /**
   * Returns a copy with the first elements of {@code source}, in row-major order, where a mask is
   * true.
   */
  @Op("masked_scatter")
  @Composite
  public static Tensor maskedScatter(Tensor self, Tensor mask, Tensor source) {
    String op = "aten::masked_scatter";
    long[] shape = covered(op, self, mask);
    return within(
        op,
        () -> {
          Tensor places = mask.expand(shape).flatten().nonzero().flatten();
          return self.expand(shape)
              .flatten()
              .indexCopy(0, places, source.flatten().narrow(0, 0, places.numel()))
              .view(shape);
        });
  }

  /**
   * Adds a last dimension that is 1 at each element's class, and 0 elsewhere. With -1, there are as
   * many classes as the elements need.
   */
  @Op("one_hot")
  @Composite
  @NonDifferentiable
  public static Tensor oneHot(Tensor self, @Default("-1") long numClasses) {
    String op = "aten::one_hot";
    require(self.dtype() == DType.INT64, op, "classes are int64, but got %s", self);
    return within(
        op,
        () -> {
          long[] shape = Arrays.copyOf(self.shape(), self.dim() + 1);
          shape[self.dim()] = numClasses == -1 ? self.max().item().longValue() + 1 : numClasses;
          return self.newZeros(shape).scatter(-1, self.unsqueeze(-1), 1);
        });
  }

  private static Tensor write(
      String op, Tensor self, long dim, Tensor index, Tensor values, boolean accumulate) {
    Positions.checkDtype(op, index);
    require(index.dim() <= 1, op, "index is %s, and must have at most one dimension", index);
    List<@Nullable Tensor> indices =
        new ArrayList<>(Collections.nCopies(Arguments.dim(op, self, dim), null));
    indices.add(index.flatten());
    within(
        op, () -> (self.dim() == 0 ? self.view(1) : self).indexPut_(indices, values, accumulate));
    return self;
  }

  private static Tensor slices(String op, Tensor self, long dim, Tensor index, Tensor source) {
    int at = Arguments.dim(op, self, dim);
    long[] shape =
        IntStream.range(0, self.dim())
            .mapToLong(each -> each == at ? index.numel() : self.size(each))
            .toArray();
    require(
        Arrays.equals(source.shape(), shape),
        op,
        "source is %s, but its place has shape %s",
        source,
        shape);
    return source;
  }

  private static long[] covered(String op, Tensor self, Tensor mask) {
    require(mask.dtype() == DType.BOOL, op, "the mask is %s, and must be bool", mask);
    return Arguments.broadcast(op, self.shape(), mask.shape());
  }
}
