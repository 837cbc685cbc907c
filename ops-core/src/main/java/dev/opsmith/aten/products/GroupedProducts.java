package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Op;
import dev.opsmith.kernel.Arguments;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The product of a mixture of experts, in which groups of different sizes have a matrix each. */
public final class GroupedProducts {
  private GroupedProducts() {}

  /**
   * Computes a separate matrix product for each of several groups that may differ in size, as a
   * mixture of experts needs.
   *
   * <p>An operand with three dimensions has a matrix for each group. An operand with two is cut
   * into groups at the offsets: {@code self} is cut between its rows or {@code mat2} between its
   * columns, and if both have two dimensions, both are cut along the summed dimension {@code k}.
   * Rows or columns of the result that lie beyond the last offset are zero.
   *
   * @param self the floating-point left operand, of shape {@code [n, k]} or {@code [groups, n, k]}
   * @param mat2 the right operand, of shape {@code [k, m]} or {@code [groups, k, m]} and in the
   *     dtype of {@code self}
   * @param offs the position at which each group ends, exclusive, as an int32 vector of shape
   *     {@code [groups]} that does not decrease; it must be null if both operands have three
   *     dimensions, and only then
   * @param bias must be null, because a bias is not supported
   * @param outDtype the dtype of the result, which must be null or the dtype of {@code self}
   * @return a tensor of shape {@code [groups, n, m]} if both operands have the same number of
   *     dimensions, and otherwise of shape {@code [n, m]}
   */
  @Op("_grouped_mm")
  @Composite
  public static Tensor groupedMm(
      Tensor self,
      Tensor mat2,
      @Default("None") @Nullable Tensor offs,
      @Default("None") @Nullable Tensor bias,
      @Default("None") @Nullable DType outDtype) {
    Tensor result = shape(self, mat2, offs, bias, outDtype).zero_();
    if (offs == null) {
      return result.copy_(self.bmm(mat2));
    }
    long start = 0;
    for (long group = 0; group < offs.numel(); group++) {
      long end = offs.get(group).item().longValue();
      long limit = self.dim() == 2 ? self.size(mat2.dim() == 2 ? 1 : 0) : mat2.size(1);
      check(
          end >= start && end <= limit,
          "the offsets must rise to at most %s, but %s follows %s",
          limit,
          end,
          start);
      if (mat2.dim() == 3) {
        result.slice(0, start, end).copy_(self.slice(0, start, end).mm(mat2.get(group)));
      } else if (self.dim() == 3) {
        result.slice(1, start, end).copy_(self.get(group).mm(mat2.slice(1, start, end)));
      } else {
        result.get(group).copy_(self.slice(1, start, end).mm(mat2.slice(0, start, end)));
      }
      start = end;
    }
    return result;
  }

  @Kernel(value = "aten::_grouped_mm", backend = Meta.class)
  static Tensor shape(
      Tensor self,
      Tensor mat2,
      @Nullable Tensor offs,
      @Nullable Tensor bias,
      @Nullable DType outDtype) {
    check(
        Math.min(self.dim(), mat2.dim()) >= 2
            && Math.max(self.dim(), mat2.dim()) <= 3
            && self.size(-1) == mat2.size(-2),
        "%s and %s cannot be multiplied",
        self,
        mat2);
    Arguments.anyFloating(self);
    Arguments.sameDtype(self, mat2);
    check(
        bias == null && (outDtype == null || outDtype == self.dtype()),
        "takes no bias, and no other out_dtype than %s",
        self.dtype());
    boolean areBatches = self.dim() + mat2.dim() == 6;
    check(
        areBatches ? offs == null : offs != null && offs.dim() == 1 && offs.dtype() == DType.INT32,
        "offs is %s, and must be an int32 vector unless both operands are batches",
        offs);
    long groups = offs == null ? self.size(0) : offs.numel();
    check(
        Stream.of(self, mat2).allMatch(each -> each.dim() == 2 || each.size(0) == groups),
        "%s and %s do not have %s groups",
        self,
        mat2,
        groups);
    return self.dim() == mat2.dim()
        ? self.newEmpty(groups, self.size(-2), mat2.size(-1))
        : self.newEmpty(self.size(-2), mat2.size(-1));
  }
}
