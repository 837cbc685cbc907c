package dev.opsmith.aten.factories;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Parallel;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Random tensors. An element depends on the generator's key and its own position, and not on
 * threads.
 */
public final class RandomFactories {
  private static final double NANOS_PER_ELEMENT = 5;

  private RandomFactories() {}

  /** Draws evenly from 0 up to, but not including, 1. */
  @Op("rand")
  @Overload("generator")
  @Tags(Tag.RANDOM)
  public static Tensor rand(
      long[] size,
      @KeywordOnly @Nullable Generator generator,
      @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    Tensor result = FactoryShapes.rand(size, generator, dtype, layout, device, pinMemory);
    // Rounding more bits than the dtype has could give 1.
    double step = result.dtype().epsilon() / 2;
    int unused = Long.SIZE + Math.getExponent(step);
    return draw(result, generator, bits -> (double) (bits >>> unused) * step);
  }

  /** Draws evenly from 0 up to, but not including, 1, with the global generator. */
  @Op("rand")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor rand(
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.rand(size, (Generator) null, dtype, layout, device, pinMemory);
  }

  /** Draws from the standard normal distribution. */
  @Op("randn")
  @Overload("generator")
  @Tags(Tag.RANDOM)
  public static Tensor randn(
      long[] size,
      @KeywordOnly @Nullable Generator generator,
      @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return draw(
        FactoryShapes.randn(size, generator, dtype, layout, device, pinMemory),
        generator,
        RandomFactories::boxMuller);
  }

  /** Draws from the standard normal distribution, with the global generator. */
  @Op("randn")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor randn(
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.randn(size, (Generator) null, dtype, layout, device, pinMemory);
  }

  /** Returns the numbers from 0 to {@code n - 1} in a random order. */
  @Op("randperm")
  @Overload("generator")
  @Tags(Tag.RANDOM)
  public static Tensor randperm(
      long n,
      @KeywordOnly @Nullable Generator generator,
      @Default("long") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    Tensor result = FactoryShapes.randperm(n, generator, dtype, layout, device, pinMemory);
    Storage order = result.storage();
    Generator own = Generator.seeded(orGlobal(generator).nextLong());
    for (int i = 0; i < n; i++) {
      int place = (int) (fraction(own.nextLong()) * (i + 1));
      order.set(i, order, place);
      order.setLong(place, i);
    }
    return result;
  }

  /** Returns the numbers from 0 to {@code n - 1} in a random order, with the global generator. */
  @Op("randperm")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor randperm(
      long n,
      @KeywordOnly @Default("long") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.randperm(n, (Generator) null, dtype, layout, device, pinMemory);
  }

  /** Does {@code rand}, for a tensor that is like this one in all that is not given. */
  @Op("rand_like")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor randLike(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.emptyLike(dtype, layout, device, pinMemory, memoryFormat)
        .copy_(
            Ops.rand(
                self.shape(),
                dtype == null ? self.dtype() : dtype,
                null,
                device == null ? self.device() : device));
  }

  /** Does {@code randn}, for a tensor that is like this one in all that is not given. */
  @Op("randn_like")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor randnLike(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable MemoryFormat memoryFormat) {
    return self.emptyLike(dtype, layout, device, pinMemory, memoryFormat)
        .copy_(
            Ops.randn(
                self.shape(),
                dtype == null ? self.dtype() : dtype,
                null,
                device == null ? self.device() : device));
  }

  private static Tensor draw(
      Tensor result, @Nullable Generator generator, LongToDoubleFunction fromBits) {
    Storage elements = result.storage();
    long key = orGlobal(generator).nextLong();
    Parallel.forEach(
        (int) result.numel(),
        NANOS_PER_ELEMENT,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            elements.setDouble(i, fromBits.applyAsDouble(Generator.bits(key, i)));
          }
        });
    return result;
  }

  /** StrictMath, since a seed promises the same draws on every machine. */
  private static double boxMuller(long bits) {
    double radius = Math.sqrt(-2 * StrictMath.log(1 - fraction(bits)));
    return radius * StrictMath.cos(2 * Math.PI * fraction(Generator.bits(bits, 1)));
  }

  private static double fraction(long bits) {
    return (bits >>> 11) * 0x1p-53;
  }

  private static Generator orGlobal(@Nullable Generator generator) {
    return generator == null ? Generator.global() : generator;
  }
}
