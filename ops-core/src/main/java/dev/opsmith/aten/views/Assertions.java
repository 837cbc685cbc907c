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
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.RealNumbers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The checks that an exported model makes as it runs. Each refuses, or does nothing. */
@ParamDoc(name = "assertMsg", text = "the message of the exception")
public final class Assertions {
  private Assertions() {}

  /**
   * Throws an {@code IllegalArgumentException} with a given message if a value is false or zero.
   * Exported models use it to check their assumptions as they run.
   *
   * @param self the condition to check
   */
  @Op("_assert_scalar")
  @Composite
  @Tags(Tag.CHECKS_TYPES)
  public static void assertScalar(Scalar self, String assertMsg) {
    check(self.booleanValue(), "%s", assertMsg);
  }

  /**
   * Throws an {@code IllegalArgumentException} with a given message if the only element of a tensor
   * is false or zero. Despite the name, the check is made before the call returns.
   *
   * @param self the condition to check, as a tensor with one element
   */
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

  /**
   * Throws an {@code IllegalArgumentException} if an integer is outside a range. Exported models
   * use it to check their assumptions as they run.
   *
   * @param size the integer to check
   * @param min the least value that is allowed; null means no lower bound
   * @param max the greatest value that is allowed; null means no upper bound
   */
  @Op("sym_constrain_range")
  @Composite
  @Tags(Tag.CHECKS_TYPES)
  public static void constrainRange(
      Scalar size,
      @KeywordOnly @Default("None") @Nullable Long min,
      @Default("None") @Nullable Long max) {
    between(size, min, max);
  }

  /**
   * Throws an {@code IllegalArgumentException} if a size is outside a range. Exported models use it
   * to check their assumptions as they run.
   *
   * @param size the size to check
   * @param min the least value that is allowed; null means 0
   * @param max the greatest value that is allowed; null means no upper bound
   */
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

  /**
   * Throws an {@code IllegalArgumentException} if a tensor does not have the expected shape,
   * strides, dtype, device or layout. Exported models use it to check their assumptions as they
   * run.
   *
   * @param a the tensor to check
   * @param size the expected shape; null accepts any
   * @param stride the expected strides; null accepts any
   * @param dtype the expected dtype; null accepts any
   * @param device the expected device; null accepts any
   * @param layout the expected layout; null accepts any
   */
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
