package dev.opsmith.aten.factories;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Random tensors. An element depends on the generator's key and its own position, and not on
 * threads.
 */
public final class RandomFactories {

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
    return Draws.fill(result, generator, Draws.uniform(result.dtype()));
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
    return Draws.fill(
        FactoryShapes.randn(size, generator, dtype, layout, device, pinMemory),
        generator,
        Ziggurat::fill);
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
    int[] order = new int[(int) n];
    long key = Draws.keyOf(generator);
    for (int i = 0; i < order.length; i++) {
      int place = (int) Draws.below(i + 1L, Generator.bits(key, i));
      order[i] = order[place];
      order[place] = i;
    }
    Elements.copy(Tensor.wrap(order), result);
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
}
