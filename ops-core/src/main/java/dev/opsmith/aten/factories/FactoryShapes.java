package dev.opsmith.aten.factories;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.Meta;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Meta kernels of the factories that compute elements. The CPU's kernels call them too. */
final class FactoryShapes {
  private FactoryShapes() {}

  @Kernel(value = "aten::arange.start_step", backend = Meta.class)
  static Tensor arange(
      Scalar start,
      Scalar end,
      Scalar step,
      @Nullable DType dtype,
      @Nullable Layout layout,
      @Nullable Device device,
      @Nullable Boolean pinMemory) {
    boolean isWhole = Stream.of(start, end, step).noneMatch(each -> each.dtype().isFloatingPoint());
    DType type = dtype != null ? dtype : isWhole ? DType.INT64 : DType.FLOAT32;
    check(type.isInteger() || type.isFloatingPoint(), "there is no range of %s", type);
    long count =
        isWhole
            ? count(start.longValue(), end.longValue(), step.longValue())
            : count(start.doubleValue(), end.doubleValue(), step.doubleValue());
    if (!isWhole && type == DType.INT64 && count >= 0) {
      // As in PyTorch, the three lose their fractions before the steps are counted.
      count = count(start.longValue(), end.longValue(), step.longValue());
    }
    check(count >= 0, "steps of %s do not lead from %s to %s", step, start, end);
    Arguments.fits(start, type);
    Arguments.fits(
        Scalar.of(start.doubleValue() + Math.max(0, count - 1) * step.doubleValue()),
        type == DType.INT64 && isWhole ? DType.FLOAT64 : type);
    return allocate(device, type, count);
  }

  @Kernel(value = "aten::rand.generator", backend = Meta.class)
  static Tensor rand(
      long[] size,
      @Nullable Generator generator,
      @Nullable DType dtype,
      @Nullable Layout layout,
      @Nullable Device device,
      @Nullable Boolean pinMemory) {
    check(
        dtype == null || dtype.isFloatingPoint(),
        "draws real floating-point numbers, not %s",
        dtype);
    return allocate(device, dtype == null ? DType.FLOAT32 : dtype, size);
  }

  @Kernel(value = "aten::randn.generator", backend = Meta.class)
  static Tensor randn(
      long[] size,
      @Nullable Generator generator,
      @Nullable DType dtype,
      @Nullable Layout layout,
      @Nullable Device device,
      @Nullable Boolean pinMemory) {
    return rand(size, generator, dtype, layout, device, pinMemory);
  }

  @Kernel(value = "aten::randperm.generator", backend = Meta.class)
  static Tensor randperm(
      long n,
      @Nullable Generator generator,
      @Nullable DType dtype,
      @Nullable Layout layout,
      @Nullable Device device,
      @Nullable Boolean pinMemory) {
    DType type = dtype == null ? DType.INT64 : dtype;
    check(
        (type.isInteger() || type.isFloatingPoint())
            && (double) (n - 1) <= (type.isInteger() ? type.max() : 2 / type.epsilon()),
        "%s does not hold every number below %s",
        type,
        n);
    return allocate(device, type, n);
  }

  private static Tensor allocate(@Nullable Device device, DType dtype, long... shape) {
    return Outputs.allocateOn(device == null ? Device.CPU : device, dtype, shape);
  }

  /** Negative if the steps never arrive. */
  private static long count(long start, long end, long step) {
    BigDecimal distance = BigDecimal.valueOf(end).subtract(BigDecimal.valueOf(start));
    if (step == 0 || distance.signum() == -Long.signum(step)) {
      return -1;
    }
    return (long) distance.divide(BigDecimal.valueOf(step), 0, RoundingMode.CEILING).doubleValue();
  }

  private static long count(double start, double end, double step) {
    double steps = (end - start) / step;
    return steps >= 0 && Double.isFinite(steps) ? (long) Math.ceil(steps) : -1;
  }
}
