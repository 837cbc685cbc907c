package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.require;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Questions about a tensor's shape and type, as exported programs ask them. */
public final class Metadata {
  private Metadata() {}

  /** Returns the number of elements. */
  @Op("sym_numel")
  @Composite
  public static long symNumel(Tensor self) {
    return self.numel();
  }

  /** Returns the size of a dimension. */
  @Op("sym_size")
  @Overload("int")
  @Composite
  public static long symSize(Tensor self, long dim) {
    require(
        dim >= -self.dim() && dim < self.dim(),
        "aten::sym_size.int",
        "%s has no dimension %s",
        self,
        dim);
    return self.size((int) dim);
  }

  /** Refuses a tensor that differs from any of what is given. */
  @Op("_assert_tensor_metadata")
  @Composite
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
    require(
        expected == null || Objects.deepEquals(expected, actual),
        "aten::_assert_tensor_metadata",
        "expected %s %s, but got %s",
        what,
        expected,
        actual);
  }
}
