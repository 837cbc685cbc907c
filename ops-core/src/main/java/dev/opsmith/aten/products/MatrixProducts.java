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
import dev.opsmith.annotation.ParamDoc;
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
@ParamDoc(
    name = "beta",
    text =
        "the factor by which {@code self} is multiplied; if it is 0, {@code self} is"
            + " ignored, even where it is NaN or infinite")
@ParamDoc(name = "alpha", text = "the factor by which the product is multiplied")
@ParamDoc(name = "batch1", text = "a batch of matrices of shape {@code [batch, n, k]}")
@ParamDoc(name = "batch2", text = "a batch of matrices of shape {@code [batch, k, m]}")
public final class MatrixProducts {
  private MatrixProducts() {}

  /**
   * Multiplies two batches of matrices, pair by pair and without broadcasting. Both must have the
   * same dtype, which must not be bool.
   *
   * @param self a batch of matrices of shape {@code [batch, n, k]}
   * @param mat2 a batch of matrices of shape {@code [batch, k, m]}
   * @return a batch of matrices of shape {@code [batch, n, m]}
   */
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

  /**
   * Multiplies two matrices. Both must have the same dtype, which must not be bool.
   *
   * @param self a matrix of shape {@code [n, k]}
   * @param mat2 a matrix of shape {@code [k, m]}
   * @return a matrix of shape {@code [n, m]}
   */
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

  /**
   * Multiplies a matrix by a vector. Both must have the same dtype, which must not be bool.
   *
   * @param self a matrix of shape {@code [n, k]}
   * @param vec a vector of shape {@code [k]}
   * @return a vector of shape {@code [n]}
   */
  @Op("mv")
  @Composite
  public static Tensor mv(Tensor self, Tensor vec) {
    check(self.dim() == 2 && vec.dim() == 1, "%s and %s must be a matrix and a vector", self, vec);
    return self.matmul(vec);
  }

  /**
   * Adds a matrix product to a tensor, as {@code beta * self + alpha * mm(mat1, mat2)}. All tensors
   * must have the same dtype, which must not be bool. For integer tensors, the two factors lose
   * their fractions.
   *
   * @param self the tensor to add, which must broadcast to the shape {@code [n, m]}
   * @param mat1 a matrix of shape {@code [n, k]}
   * @param mat2 a matrix of shape {@code [k, m]}
   * @return a matrix of shape {@code [n, m]}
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

  /**
   * Computes the matrix product of two vectors, matrices or batches of matrices. Both must have the
   * same dtype, which must not be bool.
   *
   * <p>The last two dimensions hold the matrices, and any dimensions before them are batch
   * dimensions, which broadcast. A vector is taken as a row on the left and as a column on the
   * right, so two vectors give their dot product.
   *
   * @param self the left operand, of shape {@code [..., n, k]} or {@code [k]}
   * @param other the right operand, of shape {@code [..., k, m]} or {@code [k]}
   * @return a tensor of shape {@code [..., n, m]} with the broadcast batch dimensions, without
   *     {@code n} if {@code self} is a vector and without {@code m} if {@code other} is one
   */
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

  /**
   * Applies a fully connected layer, which multiplies the input by the transpose of {@code weight}
   * and adds {@code bias}. All tensors must have the same dtype, which must not be bool.
   *
   * @param input the input vectors, of shape {@code [..., inputs]}
   * @param weight the weights, of shape {@code [outputs, inputs]}, or of shape {@code [inputs]} for
   *     a single output
   * @param bias the numbers to add, of shape {@code [outputs]} or any other that broadcasts to the
   *     result; null means none
   * @return a tensor of shape {@code [..., outputs]}, without the last dimension if {@code weight}
   *     is a vector
   */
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

  /**
   * Adds the products of two batches of matrices to a tensor, as {@code beta * self + alpha *
   * bmm(batch1, batch2)}. All tensors must have the same dtype, which must not be bool. For integer
   * tensors, the two factors lose their fractions.
   *
   * @param self the tensor to add, which must broadcast to the shape {@code [batch, n, m]}
   * @return a batch of matrices of shape {@code [batch, n, m]}
   */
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

  /**
   * Computes the outer product of two vectors, which multiplies each element of the first by each
   * element of the second.
   *
   * @param self a vector of shape {@code [n]}
   * @param vec2 a vector of shape {@code [m]}
   * @return a matrix of shape {@code [n, m]}, in the dtype that the vectors promote to
   */
  @Op("outer")
  @Composite
  public static Tensor outer(Tensor self, Tensor vec2) {
    check(self.dim() == 1 && vec2.dim() == 1, "%s and %s must be vectors", self, vec2);
    return self.unsqueeze(1).mul(vec2);
  }

  /**
   * Computes the dot product of two vectors, which is the sum of the products of their elements.
   * Both must have the same dtype, which must not be bool. Complex elements are not conjugated.
   *
   * @param self a vector of shape {@code [n]}
   * @param tensor a second vector of shape {@code [n]}
   * @return a tensor with no dimensions
   */
  @Op("dot")
  @Composite
  public static Tensor dot(Tensor self, Tensor tensor) {
    check(self.dim() == 1 && tensor.dim() == 1, "%s and %s must be vectors", self, tensor);
    return self.matmul(tensor);
  }

  /**
   * Adds the product of a matrix and a vector to a tensor, as {@code beta * self + alpha * mv(mat,
   * vec)}. All tensors must have the same dtype, which must not be bool. For integer tensors, the
   * two factors lose their fractions.
   *
   * @param self the tensor to add, which must broadcast to the shape {@code [n]}
   * @param mat a matrix of shape {@code [n, k]}
   * @param vec a vector of shape {@code [k]}
   * @return a vector of shape {@code [n]}
   */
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

  /**
   * Multiplies two batches of matrices pair by pair, and adds the sum of all the products to a
   * tensor. The result is {@code beta * self + alpha * sum(bmm(batch1, batch2), 0)}. All tensors
   * must have the same dtype, which must not be bool. For integer tensors, the two factors lose
   * their fractions.
   *
   * @param self the tensor to add, which must broadcast to the shape {@code [n, m]}
   * @return a matrix of shape {@code [n, m]}
   */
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

  /**
   * Adds the outer product of two vectors to a tensor, as {@code beta * self + alpha * outer(vec1,
   * vec2)}. For integer tensors, the two factors lose their fractions.
   *
   * @param self the tensor to add, which must broadcast to the shape {@code [n, m]}
   * @param vec1 a vector of shape {@code [n]}
   * @param vec2 a vector of shape {@code [m]}
   * @return a matrix of shape {@code [n, m]}, in the dtype that the three tensors promote to
   */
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
