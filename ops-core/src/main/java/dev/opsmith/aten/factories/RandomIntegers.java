package dev.opsmith.aten.factories;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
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
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import org.jspecify.annotations.Nullable;

/** Draws whole numbers evenly from a range, which leaves out its upper end. */
@ParamDoc(
    name = "self",
    text = "the tensor to fill, whose dtype must hold every integer of the range exactly")
@ParamDoc(name = "low", text = "the least integer that can be drawn")
@ParamDoc(
    name = "high",
    text = "one more than the greatest integer that can be drawn; the range must not be empty")
@ParamDoc(
    name = "dtype",
    text =
        "the dtype of the result, which must hold every integer of the range exactly; null"
            + " means int64")
public final class RandomIntegers {
  private static final double NANOS_PER_ELEMENT = 2;

  private RandomIntegers() {}

  /**
   * Fills a tensor with uniformly distributed random integers from {@code from} up to, but not
   * including, {@code to}. Without an upper bound, the range includes the greatest integer of the
   * dtype. For an integer dtype, that is its maximum. For a floating-point dtype, it is the end of
   * the range in which every integer is exact, such as 2^24 for float32.
   *
   * @param from the least integer that can be drawn
   * @param to one more than the greatest integer that can be drawn, or null for no upper bound
   * @return {@code self}
   */
  @Op("random_")
  @Overload("from")
  @Tags(Tag.RANDOM)
  public static Tensor randomInPlace(
      Tensor self,
      long from,
      @Nullable Long to,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    checkRange(self, from, to, generator);
    long count = (to == null ? greatest(self.dtype()) + 1 : to) - from;
    long key = Draws.keyOf(generator);
    Tensor draws =
        self.dtype() == DType.INT64 && self.isContiguous()
            ? self
            : Outputs.allocate(DType.INT64, self.shape());
    long[] values = draws.storage().longs();
    int offset = (int) draws.storageOffset();
    Parallel.forEach(
        (int) draws.numel(),
        NANOS_PER_ELEMENT,
        (first, end) -> {
          for (int i = first; i < end; i++) {
            // The count is zero if it is 2^64.
            values[offset + i] =
                count == 0
                    ? Generator.bits(key, i)
                    : from + Draws.below(count, Generator.bits(key, i));
          }
        });
    if (draws != self) {
      Elements.copy(draws, self);
    }
    return self;
  }

  @Kernel(value = "aten::random_.from", backend = Meta.class)
  static Tensor checkRange(
      Tensor self, long from, @Nullable Long to, @Nullable Generator generator) {
    DType dtype = self.dtype();
    long last = to == null ? greatest(dtype) : to - 1;
    long least = dtype.isFloatingPoint() ? -greatest(dtype) : (long) dtype.min();
    check(
        !dtype.isComplex()
            && (to == null || from < to)
            && from >= least
            && from <= last
            && last <= greatest(dtype),
        "%s does not hold a range from %s up to %s",
        dtype,
        from,
        to);
    Outputs.checkWritable(self);
    return self;
  }

  /**
   * Fills a tensor with uniformly distributed random integers from 0 up to, but not including,
   * {@code to}.
   *
   * @param to one more than the greatest integer that can be drawn; it must be positive
   * @return {@code self}
   */
  @Op("random_")
  @Overload("to")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor randomInPlace(
      Tensor self, long to, @KeywordOnly @Default("None") @Nullable Generator generator) {
    return self.random_(0, to, generator);
  }

  /**
   * Fills a tensor with uniformly distributed random integers from 0 up to and including the
   * greatest integer of its dtype. For an integer dtype, that is its maximum. For a floating-point
   * dtype, it is the end of the range in which every integer is exact, such as 2^24 for float32.
   *
   * @param self the tensor to fill, which must not be complex
   * @return {@code self}
   */
  @Op("random_")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor randomInPlace(
      Tensor self, @KeywordOnly @Default("None") @Nullable Generator generator) {
    return self.random_(0, null, generator);
  }

  /**
   * Creates a tensor of uniformly distributed random integers from {@code low} up to, but not
   * including, {@code high}.
   *
   * @return a new tensor of shape {@code size}
   */
  @Op("randint")
  @Overload("low_generator")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor randint(
      long low,
      long high,
      long[] size,
      @KeywordOnly @Nullable Generator generator,
      @Default("long") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.empty(size, dtype == null ? DType.INT64 : dtype, layout, device, pinMemory)
        .random_(low, high, generator);
  }

  /**
   * Creates a tensor of uniformly distributed random integers from {@code low} up to, but not
   * including, {@code high}. It uses the global generator.
   *
   * @return a new tensor of shape {@code size}
   */
  @Op("randint")
  @Overload("low")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor randint(
      long low,
      long high,
      long[] size,
      @KeywordOnly @Default("long") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.randint(low, high, size, (Generator) null, dtype, layout, device, pinMemory);
  }

  /**
   * Creates a tensor of uniformly distributed random integers from 0 up to, but not including,
   * {@code high}.
   *
   * @return a new tensor of shape {@code size}
   */
  @Op("randint")
  @Overload("generator")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor randint(
      long high,
      long[] size,
      @KeywordOnly @Nullable Generator generator,
      @Default("long") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.randint(0, high, size, generator, dtype, layout, device, pinMemory);
  }

  /**
   * Creates a tensor of uniformly distributed random integers from 0 up to, but not including,
   * {@code high}. It uses the global generator.
   *
   * @return a new tensor of shape {@code size}
   */
  @Op("randint")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor randint(
      long high,
      long[] size,
      @KeywordOnly @Default("long") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.randint(0, high, size, dtype, layout, device, pinMemory);
  }

  /**
   * Creates a tensor with the shape of another, filled with uniformly distributed random integers
   * from {@code low} up to, but not including, {@code high}. It uses the global generator.
   *
   * @param self the tensor whose shape the result takes, and by default also its dtype and device;
   *     its elements are not read
   * @param dtype the dtype of the result, which must hold every integer of the range exactly; null
   *     means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor with the shape of {@code self}
   */
  @Op("randint_like")
  @Overload("low_dtype")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor randintLike(
      Tensor self,
      long low,
      long high,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.emptyLike(dtype, layout, device, pinMemory, memoryFormat).random_(low, high, null);
  }

  /**
   * Creates a tensor with the shape of another, filled with uniformly distributed random integers
   * from 0 up to, but not including, {@code high}. It uses the global generator.
   *
   * @param self the tensor whose shape the result takes, and by default also its dtype and device;
   *     its elements are not read
   * @param dtype the dtype of the result, which must hold every integer of the range exactly; null
   *     means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor with the shape of {@code self}
   */
  @Op("randint_like")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor randintLike(
      Tensor self,
      long high,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.randintLike(0, high, dtype, layout, device, pinMemory, memoryFormat);
  }

  private static long greatest(DType dtype) {
    return (long) (dtype.realType().isFloatingPoint() ? 2 / dtype.epsilon() : dtype.max());
  }
}
