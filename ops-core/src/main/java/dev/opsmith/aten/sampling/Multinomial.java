package dev.opsmith.aten.sampling;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import org.jspecify.annotations.Nullable;

/** Weighted draws. {@link RowSampler} has the algorithms. */
@ParamDoc(
    name = "self",
    text =
        "the floating-point weights: one row of shape {@code [categories]}, or a batch of"
            + " shape {@code [rows, categories]} whose rows are drawn from separately")
@ParamDoc(name = "numSamples", text = "how many indices to draw from each row, at least 1")
@ParamDoc(name = "replacement", text = "whether an index can be drawn more than once")
public final class Multinomial {
  private Multinomial() {}

  /**
   * Draws random indices from each row of weights, with probabilities in proportion to the weights.
   *
   * <p>The weights need not add up to 1. An index whose weight is zero is never drawn, and any
   * other can be, however small or large the weights are. Without replacement, each draw is from
   * the indices that are left, and the result is in the order drawn.
   *
   * @return the int64 indices, of shape {@code [numSamples]} or {@code [rows, numSamples]}
   * @throws IllegalArgumentException for a negative, infinite or NaN weight, a row of zeros, or
   *     more draws without replacement than a row has non-zero weights
   */
  @Op("multinomial")
  @Tags(Tag.RANDOM)
  public static Tensor multinomial(
      Tensor self,
      long numSamples,
      @Default("False") boolean replacement,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    MultinomialArguments request = MultinomialArguments.checked(self, numSamples, replacement);
    return draw(request, generator, request.newResult());
  }

  /**
   * Draws random indices from each row of weights into {@code out}, with probabilities in
   * proportion to the weights. The draws are those of {@code multinomial}. If the arguments are
   * refused, {@code out} is left unchanged.
   *
   * @param out an int64 tensor of the result's shape, or an empty one, which is resized
   * @return {@code out}, of shape {@code [numSamples]} or {@code [rows, numSamples]}
   * @throws IllegalArgumentException if {@code multinomial} would, or {@code out} has another dtype
   *     or shape, or elements that overlap
   */
  @Op("multinomial")
  @Overload("out")
  @Tags(Tag.RANDOM)
  public static Tensor multinomialOut(
      Tensor self,
      long numSamples,
      @Default("False") boolean replacement,
      @KeywordOnly @Default("None") @Nullable Generator generator,
      Tensor out) {
    MultinomialArguments request = MultinomialArguments.checked(self, numSamples, replacement);
    Outputs.check(out, DType.INT64, request.resultShape());
    // A bad row may come last. Either hold a small result back, or read the weights twice.
    if ((long) request.rows() * request.draws() <= request.categories() / 4) {
      return Outputs.write(draw(request, generator, request.newResult()), out);
    }
    checkEveryRow(request);
    return draw(request, generator, Outputs.prepare(out, DType.INT64, request.resultShape()));
  }

  @Kernel(value = "aten::multinomial", backend = Meta.class)
  static Tensor multinomialOnMeta(
      Tensor self, long numSamples, boolean replacement, @Nullable Generator generator) {
    return Outputs.allocateOn(
        Device.META, DType.INT64, MultinomialArguments.resultShape(self, numSamples, replacement));
  }

  @Kernel(value = "aten::multinomial.out", backend = Meta.class)
  static Tensor multinomialOutOnMeta(
      Tensor self,
      long numSamples,
      boolean replacement,
      @Nullable Generator generator,
      Tensor out) {
    return Outputs.prepare(
        out, DType.INT64, MultinomialArguments.resultShape(self, numSamples, replacement));
  }

  private static Tensor draw(
      MultinomialArguments request, @Nullable Generator generator, Tensor result) {
    return (generator == null ? Generator.global() : generator)
        .withKey(key -> draw(request, key, result));
  }

  private static Tensor draw(MultinomialArguments request, long key, Tensor result) {
    Parallel.forEachWithScratch(
        request.rows(),
        RowSampler.nanosPerRow(request),
        () -> {
          RowSampler sampler = new RowSampler(request);
          return (from, to) -> {
            for (int row = from; row < to; row++) {
              sampler.load(row);
              sampler.draw(Generator.bits(key, row), SampleOutput.row(result, row));
            }
          };
        });
    return result;
  }

  private static void checkEveryRow(MultinomialArguments request) {
    Parallel.forEachWithScratch(
        request.rows(),
        RowSampler.nanosToLoad(request),
        () -> {
          RowSampler sampler = new RowSampler(request);
          return (from, to) -> {
            for (int row = from; row < to; row++) {
              sampler.load(row);
            }
          };
        });
  }
}
