package dev.opsmith.aten.reductions;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Reduce;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * CPU kernels for those of {@link NormsAndVariance} whose composite bodies hold copies of the
 * input.
 */
final class FusedNorms {
  private FusedNorms() {}

  @Kernel(value = "aten::std.correction", backend = Cpu.class)
  static Tensor std(
      Tensor self, long @Nullable [] dim, @Nullable Scalar correction, boolean keepdim) {
    return Variance.into(
        ReductionShapes.std(self, dim, correction, keepdim), self, dim, correction, Math::sqrt);
  }

  @Kernel(value = "aten::linalg_vector_norm", backend = Cpu.class)
  static Tensor norm(
      Tensor self, Scalar ord, long @Nullable [] dim, boolean keepdim, @Nullable DType dtype) {
    Tensor result = ReductionShapes.norm(self, ord, dim, keepdim, dtype);
    double order = ord.doubleValue();
    if (self.numel() == 0) {
      return result.fill_(order < 0 ? Double.POSITIVE_INFINITY : 0);
    }
    return order == 2 && FloatReduction.NORM.fill(result, self, Arguments.dimsOrAll(self, dim))
        ? result
        : reduce(result, self, dim, line -> norm(line, order));
  }

  private static double norm(Line line, double order) {
    if (order == 0) {
      return line.sum(value -> value == 0 ? 0 : 1);
    } else if (order == 1) {
      return line.sum(Math::abs);
    } else if (order == 2) {
      return Math.sqrt(line.sum(value -> value * value));
    } else if (!Double.isInfinite(order)) {
      return Math.pow(line.sum(value -> Math.pow(Math.abs(value), order)), 1 / order);
    }
    double extreme = Math.abs(line.getDouble(0));
    for (long i = 1; i < line.length(); i++) {
      double size = Math.abs(line.getDouble(i));
      extreme = order > 0 ? Math.max(extreme, size) : Math.min(extreme, size);
    }
    return extreme;
  }

  @Kernel(value = "aten::logsumexp", backend = Cpu.class)
  static Tensor logSumExp(Tensor self, long[] dim, boolean keepdim) {
    Tensor result = ReductionShapes.logSumExp(self, dim, keepdim);

    if (FloatReduction.LOG_SUM_EXP.fill(result, self, Arguments.dimsOrAll(self, dim))) {
      return result;
    }
    return reduce(
        result,
        self,
        dim,
        line -> {
          double max = line.max();
          return Double.isFinite(max)
              ? max + Math.log(line.sum(value -> Math.exp(value - max)))
              : max;
        });
  }

  private static Tensor reduce(
      Tensor result, Tensor self, long @Nullable [] dim, ToDoubleFunction<Line> reducer) {
    return Reduce.into(
        result,
        self,
        Arguments.dimsOrAll(self, dim),
        (line, out) -> out.setDouble(0, reducer.applyAsDouble(line)));
  }
}
