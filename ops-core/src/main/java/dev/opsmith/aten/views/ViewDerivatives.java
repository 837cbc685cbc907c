package dev.opsmith.aten.views;

import dev.opsmith.Gradients;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The gradients of views. They could all be left to {@code as_strided}, which would cost a copy of
 * the whole storage each.
 */
final class ViewDerivatives {
  private ViewDerivatives() {}

  @Derivative(of = "aten::alias", wrt = "self", complex = true)
  static Tensor alias(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::expand", wrt = "self", ignores = "implicit", complex = true)
  static Tensor expand(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::view", wrt = "self", complex = true)
  static Tensor view(Tensor grad, @ShapeOnly Tensor self) {
    return grad.reshape(self.shape());
  }

  @Derivative(of = "aten::unsqueeze", wrt = "self", complex = true)
  static Tensor unsqueeze(Tensor grad, long dim) {
    return grad.squeeze(dim);
  }

  @Derivative(of = "aten::squeeze.dims", wrt = "self", complex = true)
  static Tensor squeeze(Tensor grad, @ShapeOnly Tensor self) {
    return grad.view(self.shape());
  }

  @Derivative(of = "aten::permute", wrt = "self", complex = true)
  static Tensor permute(Tensor grad, long[] dims) {
    long[] inverse = new long[dims.length];
    for (int i = 0; i < dims.length; i++) {
      inverse[Math.floorMod(dims[i], dims.length)] = i;
    }
    return grad.permute(inverse);
  }

  @Derivative(of = "aten::select.int", wrt = "self", complex = true)
  static Tensor select(Tensor grad, @ShapeOnly Tensor self, long dim, long index) {
    return placed(grad, self, whole -> whole.select(dim, index));
  }

  @Derivative(of = "aten::slice.Tensor", wrt = "self", complex = true)
  static Tensor slice(
      Tensor grad,
      @ShapeOnly Tensor self,
      long dim,
      @Nullable Long start,
      @Nullable Long end,
      long step) {
    return placed(grad, self, whole -> whole.slice(dim, start, end, step));
  }

  @Derivative(of = "aten::diagonal", wrt = "self", complex = true)
  static Tensor diagonal(Tensor grad, @ShapeOnly Tensor self, long offset, long dim1, long dim2) {
    return placed(grad, self, whole -> whole.diagonal(offset, dim1, dim2));
  }

  @Derivative(of = "aten::split_with_sizes", wrt = "self", complex = true)
  static Tensor split(
      List<@Nullable Tensor> grads, @ShapeOnly Tensor self, long[] splitSizes, long dim) {
    Tensor whole = Ops.zeros(self.shape(), self.dtype(), null, self.device());
    List<Tensor> parts = whole.splitWithSizes(splitSizes, dim);
    for (int i = 0; i < parts.size(); i++) {
      Tensor grad = grads.get(i);
      if (grad != null) {
        parts.get(i).copy_(grad);
      }
    }
    return whole;
  }

  /** Elements of {@code self} that share a place share its gradient evenly. */
  @Derivative(of = "aten::as_strided", wrt = "self", ignores = "storage_offset", complex = true)
  static Tensor asStrided(Tensor grad, @ShapeOnly Tensor self, @ShapeOnly Tensor result) {
    Tensor places = Ops.arange(self.storage().size(), null, null, grad.device());
    Tensor own = places.asStrided(self.shape(), self.strides(), self.storageOffset());
    Tensor viewed = places.asStrided(result.shape(), result.strides(), result.storageOffset());
    Tensor sums = grad.newZeros(places.shape()).indexPut_(List.of(viewed), grad, true);
    Tensor counts = grad.newZeros(places.shape()).indexPut_(List.of(own), grad.newOnes(), true);
    if (counts.eq(0).logicalAnd(sums.ne(0)).any().item().booleanValue()) {
      throw new IllegalStateException(
          "aten::as_strided: the view has elements that self has not, so their gradient has nowhere to go; view the base instead");
    }
    return sums.div(counts).get(own);
  }

  private static Tensor placed(Tensor grad, Tensor self, UnaryOperator<Tensor> part) {
    return Gradients.partial(self, total -> part.apply(total).add_(grad));
  }
}
