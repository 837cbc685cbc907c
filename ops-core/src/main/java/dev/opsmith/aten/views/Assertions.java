package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Meta;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.RealNumbers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The checks that an exported model makes as it runs. Each refuses, or does nothing. */
public final class Assertions {
  private Assertions() {}

  /** Refuses with a message unless a value is true. */
  @Op("_assert_scalar")
  @Composite
  @Tags(Tag.CHECKS_TYPES)
  public static void assertScalar(Scalar self, String assertMsg) {
    check(self.booleanValue(), "%s", assertMsg);
  }

  /** Refuses with a message unless a tensor's one element is true. */
  @Op("_assert_async")
  @Overload("msg")
  @Composite
  public static void assertElement(Tensor self, String assertMsg) {
    RealNumbers.requireOne(self);
    check(self.item().booleanValue(), "%s", assertMsg);
  }

  /** The element is unknown, so only the tensor's size and dtype can be refused. */
  @Kernel(value = "aten::_assert_async.msg", backend = Meta.class)
  static void assertOnMeta(Tensor self, String assertMsg) {
    RealNumbers.requireOne(self);
  }

  /** Refuses a number that is outside a range, ends included. */
  @Op("sym_constrain_range")
  @Composite
  @Tags(Tag.CHECKS_TYPES)
  public static void constrainRange(
      Scalar size,
      @KeywordOnly @Default("None") @Nullable Long min,
      @Default("None") @Nullable Long max) {
    between(size, min, max);
  }

  /** Does the same for a size, which is not negative. */
  @Op("sym_constrain_range_for_size")
  @Composite
  @Tags(Tag.CHECKS_TYPES)
  public static void constrainSize(
      Scalar size,
      @KeywordOnly @Default("None") @Nullable Long min,
      @Default("None") @Nullable Long max) {
    between(size, Objects.requireNonNullElse(min, 0L), max);
  }

  private static void between(Scalar value, @Nullable Long min, @Nullable Long max) {
    check(
        (min == null || value.longValue() >= min) && (max == null || value.longValue() <= max),
        "%s is outside the range from %s to %s",
        value,
        min,
        max);
  }

  /** Refuses a tensor that differs from any of what is given. */
  @Op("_assert_tensor_metadata")
  @Composite
  @Tags(Tag.CHECKS_TYPES)
  public static void assertMetadata(
      Tensor a,
      @Default("None") long @Nullable [] size,
      @Default("None") long @Nullable [] stride,
      @Default("None") @Nullable DType dtype,
      @KeywordOnly @Default("None") @Nullable Device device,
      @Default("None") @Nullable Layout layout) {
    expect("shape", size, a.shape());
    expect("strides", stride, a.strides());
    expect("dtype", dtype, a.dtype());
    expect("device", device, a.device());
    expect("layout", layout, a.layout());
  }

  private static void expect(String what, @Nullable Object expected, Object actual) {
    check(
        expected == null || Objects.deepEquals(expected, actual),
        "expected %s %s, but got %s",
        what,
        expected,
        actual);
  }
}
