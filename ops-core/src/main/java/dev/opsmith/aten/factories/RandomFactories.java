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
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Random tensors. An element depends on the generator's key and its own position, and not on
 * threads.
 */
@ParamDoc(name = "dtype", text = "the floating-point dtype of the result; null means float32")
@ParamDoc(name = "n", text = "how many integers to shuffle")
public final class RandomFactories {

  private RandomFactories() {}

  /**
   * Creates a tensor of random numbers that are uniformly distributed from 0 up to, but not
   * including, 1.
   *
   * @return a new tensor of shape {@code size}
   */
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

  /**
   * Creates a tensor of random numbers that are uniformly distributed from 0 up to, but not
   * including, 1. It uses the global generator.
   *
   * @return a new tensor of shape {@code size}
   */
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

  /**
   * Creates a tensor of random numbers from the standard normal distribution, which has mean 0 and
   * variance 1.
   *
   * @return a new tensor of shape {@code size}
   */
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

  /**
   * Creates a tensor of random numbers from the standard normal distribution, which has mean 0 and
   * variance 1. It uses the global generator.
   *
   * @return a new tensor of shape {@code size}
   */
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

  /**
   * Returns the integers from 0 to {@code n - 1} in a random order.
   *
   * @param dtype the dtype of the result, which must hold each of the integers exactly; null means
   *     int64
   * @return a new vector of shape {@code [n]}
   */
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

  /**
   * Returns the integers from 0 to {@code n - 1} in a random order. It uses the global generator.
   *
   * @param dtype the dtype of the result, which must hold each of the integers exactly; null means
   *     int64
   * @return a new vector of shape {@code [n]}
   */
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

  /**
   * Creates a tensor with the shape of another, filled with random numbers that are uniformly
   * distributed from 0 up to, but not including, 1. It uses the global generator.
   *
   * @param self the tensor whose shape the result takes, and by default also its dtype and device;
   *     its elements are not read
   * @param dtype the floating-point dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor with the shape of {@code self}
   */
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

  /**
   * Creates a tensor with the shape of another, filled with random numbers from the standard normal
   * distribution. It uses the global generator.
   *
   * @param self the tensor whose shape the result takes, and by default also its dtype and device;
   *     its elements are not read
   * @param dtype the floating-point dtype of the result; null means that of {@code self}
   * @param device the device of the result; null means that of {@code self}
   * @return a new tensor with the shape of {@code self}
   */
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
