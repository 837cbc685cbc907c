package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.sizes.Sizes;
import java.util.Arrays;
import java.util.Locale;

/** Scatters that combine each value with what is at its place. */
@ParamDoc(name = "self", text = "the tensor whose elements are the starting values")
@ParamDoc(
    name = "index",
    text =
        "the int64 or int32 positions along {@code dim}, none of them negative; it has as"
            + " many dimensions as {@code self}, and is no larger than {@code self} in any other"
            + " dimension")
@ParamDoc(
    name = "reduce",
    text =
        "how the values are combined: {@code \"sum\"}, {@code \"prod\"}, {@code \"mean\"},"
            + " {@code \"amax\"} for the maximum, or {@code \"amin\"} for the minimum; a mean of"
            + " integers is rounded down")
@ParamDoc(
    name = "includeSelf",
    text =
        "whether an element of {@code self} is combined with the values that it receives;"
            + " an element that receives none stays as it is in either case")
public final class ScatterReductions {
  private ScatterReductions() {}

  /**
   * Combines values with the elements at given positions along one dimension, by a sum, product,
   * mean, maximum or minimum. For dimension 1 of a matrix, {@code src[i][j]} goes to element {@code
   * [i][index[i][j]]}, as in {@code scatter}.
   *
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "scatter_reduce", variants = Op.Variant.IN_PLACE)
  @Overload("two")
  public static Tensor scatterReduce(
      Tensor self,
      long dim,
      Tensor index,
      Tensor src,
      String reduce,
      @KeywordOnly @Default("True") boolean includeSelf) {
    Tensor result = shape(self, dim, index, src, reduce, includeSelf);
    Moves.Combine combine =
        reduce.equals("mean")
            ? Moves.Combine.SUM
            : Moves.Combine.valueOf(reduce.toUpperCase(Locale.ROOT));
    IndexedLines places = new IndexedLines(result, dim, index);
    if (!includeSelf) {
      // Any of the values is as good a start for an extreme as an infinity is.
      boolean isExtreme = combine == Moves.Combine.AMAX || combine == Moves.Combine.AMIN;
      places.write(
          isExtreme
              ? src
              : self.newFull(new long[0], combine == Moves.Combine.SUM ? 0 : 1)
                  .expand(index.shape()),
          Moves.Combine.SET);
    }
    places.write(src, combine);
    return reduce.equals("mean")
        ? result.copy_(
            result.div(
                counts(self, dim, index, includeSelf),
                self.dtype().isFloatingPoint() ? null : "floor"))
        : result;
  }

  @Kernel(value = "aten::scatter_reduce.two", backend = Meta.class)
  static Tensor shape(
      Tensor self, long dim, Tensor index, Tensor src, String reduce, boolean includeSelf) {
    check(
        reduce.matches("sum|prod|mean|amax|amin"),
        "reduce is \"%s\", and must be \"sum\", \"prod\", \"mean\", \"amax\" or \"amin\"",
        reduce);
    RealNumbers.require(self);
    return IndexShapes.scatter(self, dim, index, src);
  }

  /**
   * Adds values to the elements at given positions along one dimension, or multiplies those
   * elements by them. For dimension 1 of a matrix, {@code src[i][j]} goes to element {@code
   * [i][index[i][j]]}. A repeated position is updated each time that it occurs.
   *
   * @param reduce {@code "add"} or {@code "multiply"}
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "scatter", variants = Op.Variant.IN_PLACE)
  @Overload("reduce")
  @Composite
  public static Tensor scatter(
      Tensor self, long dim, Tensor index, Tensor src, @KeywordOnly String reduce) {
    check(
        reduce.matches("add|multiply"),
        "reduce is \"%s\", and must be \"add\" or \"multiply\"",
        reduce);
    return self.scatterReduce(dim, index, src, reduce.equals("add") ? "sum" : "prod");
  }

  /**
   * Adds a number to the elements at given positions along one dimension, or multiplies those
   * elements by it. For dimension 1 of a matrix, the number goes to element {@code
   * [i][index[i][j]]}. A repeated position is updated each time that it occurs.
   *
   * @param value the number to add or multiply by, which must be within the range of the dtype of
   *     {@code self}
   * @param reduce {@code "add"} or {@code "multiply"}
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "scatter", variants = Op.Variant.IN_PLACE)
  @Overload("value_reduce")
  @Composite
  public static Tensor scatter(
      Tensor self, long dim, Tensor index, Scalar value, @KeywordOnly String reduce) {
    return self.scatter(dim, index, self.newEmpty().fill_(value).expand(index.shape()), reduce);
  }

  /**
   * Combines slices with those at given positions of a dimension, by a sum, product, mean, maximum
   * or minimum. For dimension 0, {@code source[i]} goes to position {@code index[i]}.
   *
   * @param index the int64 or int32 positions, as a vector or a tensor with no dimensions; none may
   *     be negative
   * @param source the slices, with the dtype and shape of {@code self}, except that dimension
   *     {@code dim} has one position for each element of {@code index}
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "index_reduce", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor indexReduce(
      Tensor self,
      long dim,
      Tensor index,
      Tensor source,
      String reduce,
      @KeywordOnly @Default("True") boolean includeSelf) {
    check(
        index.dim() <= 1 && Arrays.equals(Sizes.with(self, dim, index.numel()), source.shape()),
        "source is %s, which does not fit %s at the positions %s",
        source,
        self,
        index);
    return self.scatterReduce(
        dim,
        Sizes.alignedWith(index, source, dim).expand(source.shape()),
        source,
        reduce,
        includeSelf);
  }

  @Derivative(of = "aten::scatter_reduce.two", wrt = "self")
  static Tensor selfGradient(
      Tensor grad,
      Tensor self,
      long dim,
      Tensor index,
      Tensor src,
      String reduce,
      boolean includeSelf,
      Tensor result) {
    Tensor own =
        switch (reduce) {
          case "sum" -> grad;
          case "mean" -> grad.div(counts(self, dim, index, includeSelf));
          case "prod" -> grad.mul(self.onesLike().scatterReduce(dim, index, src, reduce));
          default -> shareOfExtreme(grad, self, dim, index, src, result).mul(self.eq(result));
        };
    return includeSelf ? own : own.scatter(dim, index, 0);
  }

  @Derivative(of = "aten::scatter_reduce.two", wrt = "src")
  static Tensor sourceGradient(
      Tensor grad,
      Tensor self,
      long dim,
      Tensor index,
      Tensor src,
      String reduce,
      boolean includeSelf,
      Tensor result) {
    Tensor used = usedPart(src, index);
    return IndexDerivatives.inCorner(
        src,
        switch (reduce) {
          case "sum" -> grad.gather(dim, index);
          case "mean" -> grad.div(counts(self, dim, index, includeSelf)).gather(dim, index);
          case "prod" -> {
            Tensor isZero = used.eq(0);
            Tensor factors = used.maskedFill(isZero, 1);
            Tensor zeros =
                self.zerosLike(DType.INT64)
                    .scatterAdd(dim, index, isZero.to(DType.INT64))
                    .gather(dim, index);
            yield grad.mul(self.scatterReduce(dim, index, factors, reduce, includeSelf))
                .gather(dim, index)
                .div(factors)
                .maskedFill(zeros.gt(isZero), 0);
          }
          default ->
              shareOfExtreme(grad, self, dim, index, src, result)
                  .gather(dim, index)
                  .mul(used.eq(result.gather(dim, index)));
        });
  }

  /** Equal extremes share the gradient evenly. */
  private static Tensor shareOfExtreme(
      Tensor grad, Tensor self, long dim, Tensor index, Tensor src, Tensor result) {
    Tensor isExtreme = usedPart(src, index).eq(result.gather(dim, index));
    return grad.div(
        self.eq(result).to(DType.INT64).scatterAdd(dim, index, isExtreme.to(DType.INT64)));
  }

  private static Tensor usedPart(Tensor src, Tensor index) {
    if (index.numel() == 0 || src.dim() == 0) {
      return src.flatten().narrow(0, 0, index.numel()).view(index.shape());
    }
    Tensor used = src;
    for (int dim = 0; dim < src.dim(); dim++) {
      used = used.narrow(dim, 0, Sizes.along(index, dim));
    }
    return used.reshape(index.shape());
  }

  private static Tensor counts(Tensor self, long dim, Tensor index, boolean includeSelf) {
    Tensor ones = index.newOnes(new long[0], DType.INT64).expand(index.shape());
    return self.fullLike(includeSelf ? 1 : 0, DType.INT64).scatterAdd(dim, index, ones).clampMin(1);
  }
}
