package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.BatchShapes.batchOf;
import static dev.opsmith.aten.products.BatchShapes.withMatrix;
import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Products of matrices of one dtype, which is not bool. */
public final class MatrixProducts {
  private MatrixProducts() {}

  /** Multiplies two batches of matrices, pair by pair. */
  @Op("bmm")
  public static Tensor bmm(Tensor self, Tensor mat2) {
    Tensor result = ProductShapes.bmm(self, mat2);
    if (self.dtype().isComplex()) {
      return ofParts(result, self, mat2, Tensor::bmm);
    }
    if (TinyProducts.suit(self, mat2)) {
      return TinyProducts.multiply(self.contiguous(), mat2.contiguous(), result);
    } else if (self.dtype().computeType() == DType.FLOAT32) {
      return FloatMatrices.addProduct(self, mat2, result);
    } else if (DoubleProduct.multiply(self, mat2, result)) {
      return result;
    }
    TiledProduct.multiply(StridedMatrices.of(self), StridedMatrices.of(mat2), self.size(2), result);
    return result;
  }

  /** Multiplies two matrices. */
  @Op(value = "mm", variants = Op.Variant.OUT)
  public static Tensor mm(Tensor self, Tensor mat2) {
    Tensor result = ProductShapes.mm(self, mat2);
    if (self.dtype().isComplex()) {
      return ofParts(result, self, mat2, Tensor::mm);
    }
    if (self.dtype().computeType() == DType.FLOAT32) {
      return FloatMatrices.addProduct(self, mat2, result);
    } else if (DoubleProduct.multiply(self.unsqueeze(0), mat2.unsqueeze(0), result.unsqueeze(0))) {
      return result;
    }
    TiledProduct.multiply(
        StridedMatrices.of(self.unsqueeze(0)),
        StridedMatrices.of(mat2.unsqueeze(0)),
        self.size(1),
        result.unsqueeze(0));
    return result;
  }

  /** Multiplies a matrix by a vector. */
  @Op("mv")
  @Composite
  public static Tensor mv(Tensor self, Tensor vec) {
    check(self.dim() == 2 && vec.dim() == 1, "%s and %s must be a matrix and a vector", self, vec);
    return self.matmul(vec);
  }

  /**
   * Computes {@code beta * self + alpha * mm(mat1, mat2)}. If {@code beta} is 0, a NaN in {@code
   * self} is ignored.
   */
  @Op(value = "addmm", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor addmm(
      Tensor self,
      Tensor mat1,
      Tensor mat2,
      @KeywordOnly @Default("1") Scalar beta,
      @Default("1") Scalar alpha) {
    Arguments.sameDtype(mat1, self);
    Arguments.sameDtype(mat1, mat2);
    return combine(self, Precision.widen(mat1).mm(Precision.widen(mat2)), beta, alpha);
  }

  /** Multiplies vectors, matrices or batches of them, whose leading dimensions broadcast. */
  @Op("matmul")
  @Composite
  public static Tensor matmul(Tensor self, Tensor other) {
    check(
        self.dim() > 0 && other.dim() > 0 && self.size(-1) == other.size(other.dim() == 1 ? 0 : -2),
        "%s and %s cannot be multiplied",
        self,
        other);
    Arguments.sameDtype(self, other);
    Tensor product =
        product(
            self.dim() == 1 ? self.unsqueeze(0) : self,
            other.dim() == 1 ? other.unsqueeze(1) : other);
    product = self.dim() == 1 ? product.squeeze(-2) : product;
    return other.dim() == 1 ? product.squeeze(-1) : product;
  }

  /** Multiplies by the transpose of {@code weight}, and adds {@code bias}. */
  @Op("linear")
  @Composite
  @Tags(Tag.OPTIONAL_FORMULA)
  public static Tensor linear(Tensor input, Tensor weight, @Default("None") @Nullable Tensor bias) {
    Arguments.sameDtype(input, bias);
    if (bias == null) {
      return Ops.matmul(input, weight.t());
    }
    Arguments.sameDtype(input, weight);
    Tensor product = Ops.matmul(Precision.widen(input), Precision.widen(weight).t());
    return Precision.round(product.add(bias.expand(product.shape())), input.dtype());
  }

  /** Does {@code addmm} for each pair of two batches. */
  @Op("baddbmm")
  @Composite
  public static Tensor baddbmm(
      Tensor self,
      Tensor batch1,
      Tensor batch2,
      @KeywordOnly @Default("1") Scalar beta,
      @Default("1") Scalar alpha) {
    Arguments.sameDtype(batch1, self);
    Arguments.sameDtype(batch1, batch2);
    return combine(self, Precision.widen(batch1).bmm(Precision.widen(batch2)), beta, alpha);
  }

  /** Multiplies each element of one vector by each of another. */
  @Op("outer")
  @Composite
  public static Tensor outer(Tensor self, Tensor vec2) {
    check(self.dim() == 1 && vec2.dim() == 1, "%s and %s must be vectors", self, vec2);
    return self.unsqueeze(1).mul(vec2);
  }

  /** Sums the products of two vectors' elements. */
  @Op("dot")
  @Composite
  public static Tensor dot(Tensor self, Tensor tensor) {
    check(self.dim() == 1 && tensor.dim() == 1, "%s and %s must be vectors", self, tensor);
    return self.matmul(tensor);
  }

  /** Computes {@code beta * self + alpha * mv(mat, vec)}. */
  @Op("addmv")
  @Composite
  public static Tensor addmv(
      Tensor self,
      Tensor mat,
      Tensor vec,
      @KeywordOnly @Default("1") Scalar beta,
      @Default("1") Scalar alpha) {
    Arguments.sameDtype(mat, self);
    Arguments.sameDtype(mat, vec);
    return combine(self, Precision.widen(mat).mv(Precision.widen(vec)), beta, alpha);
  }

  /** Does {@code addmm} with the sum of the products of two batches. */
  @Op("addbmm")
  @Composite
  public static Tensor addbmm(
      Tensor self,
      Tensor batch1,
      Tensor batch2,
      @KeywordOnly @Default("1") Scalar beta,
      @Default("1") Scalar alpha) {
    Arguments.sameDtype(batch1, self);
    Arguments.sameDtype(batch1, batch2);
    Tensor products = Precision.widen(batch1).bmm(Precision.widen(batch2));
    return combine(self, products.sum(new long[] {0}, false, products.dtype()), beta, alpha);
  }

  /** Computes {@code beta * self + alpha * outer(vec1, vec2)}. */
  @Op("addr")
  @Composite
  public static Tensor addr(
      Tensor self,
      Tensor vec1,
      Tensor vec2,
      @KeywordOnly @Default("1") Scalar beta,
      @Default("1") Scalar alpha) {
    DType dtype = Promotion.of(List.of(self, vec1, vec2));
    Tensor product = vec1.to(dtype.computeType()).outer(vec2.to(dtype.computeType()));
    return combine(self.to(dtype), product, beta, alpha).to(dtype);
  }

  private static Tensor combine(Tensor self, Tensor product, Scalar beta, Scalar alpha) {
    UnaryOperator<Scalar> cast =
        value ->
            self.dtype().realType().isFloatingPoint()
                ? Scalar.of(value.doubleValue())
                : Scalar.of(value.longValue());
    Tensor added = self.expand(product.shape());
    Tensor scaled = alpha.doubleValue() == 1 ? product : product.mul(cast.apply(alpha));
    if (beta.doubleValue() == 0 && self.requiresGrad()) {
      // What is ignored still gets its gradient of zero.
      return Precision.round(
          scaled.add(added.maskedFill(added.newOnes(new long[0], DType.BOOL), 0)), self.dtype());
    }
    return Precision.round(
        beta.doubleValue() == 0 ? scaled : scaled.add(added, cast.apply(beta)), self.dtype());
  }

  /** Multiplies complex matrices by four products of their parts. */
  private static Tensor ofParts(
      Tensor result, Tensor left, Tensor right, BinaryOperator<Tensor> times) {
    result
        .real()
        .copy_(times.apply(left.real(), right.real()))
        .sub_(times.apply(left.imag(), right.imag()));
    result
        .imag()
        .copy_(times.apply(left.real(), right.imag()))
        .add_(times.apply(left.imag(), right.real()));
    return result;
  }

  private static Tensor product(Tensor left, Tensor right) {
    if (left.dim() == 2 && right.dim() == 2) {
      return left.mm(right);
    }
    long[] batch = Arguments.broadcast(batchOf(left), batchOf(right));
    long[] shape = withMatrix(batch, left.size(-2), right.size(-1));
    if (right.dim() == 2 && left.isContiguous()) {
      return left.flatten(0, -2).mm(right).view(shape);
    }
    Tensor lefts = left.expand(withMatrix(batch, -1, -1));
    Tensor rights = right.expand(withMatrix(batch, -1, -1));
    if ((hasEvenBatch(lefts) && hasEvenBatch(rights)) || left.device().equals(Device.META)) {
      return lefts.flatten(0, -3).bmm(rights.flatten(0, -3)).view(shape);
    }
    // Flattening would copy an operand, once for each time that it is broadcast.
    return Ops.stack(
        LongStream.range(0, batch[0])
            .mapToObj(i -> product(lefts.select(0, i), rights.select(0, i)))
            .toList());
  }

  /** Whether one stride leads from each matrix to the next. */
  private static boolean hasEvenBatch(Tensor tensor) {
    int[] dims = IntStream.range(0, tensor.dim() - 2).filter(dim -> tensor.size(dim) > 1).toArray();
    return tensor.numel() == 0
        || IntStream.range(1, dims.length)
            .allMatch(
                i -> tensor.stride(dims[i - 1]) == tensor.stride(dims[i]) * tensor.size(dims[i]));
  }
}
