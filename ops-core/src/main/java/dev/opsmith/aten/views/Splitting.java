package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Cuts tensors into views, as NumPy does. */
public final class Splitting {
  private static final long MOST_PARTS = 1 << 30;

  private Splitting() {}

  /**
   * Cuts a dimension into this many parts. The first ones are longer by one if it does not divide
   * evenly.
   */
  @Op("tensor_split")
  @Overload("sections")
  @Composite
  public static List<Tensor> tensorSplit(
      @Aliased Tensor self, long sections, @Default("0") long dim) {
    long size = withDimensions(self, 1).size(Arguments.dim(self, dim));
    check(sections > 0 && sections < MOST_PARTS, "%s cannot be cut into %s parts", self, sections);
    return self.splitWithSizes(
        LongStream.range(0, sections)
            .map(part -> size / sections + (part < size % sections ? 1 : 0))
            .toArray(),
        dim);
  }

  /** Cuts a dimension before each of these positions. */
  @Op("tensor_split")
  @Overload("indices")
  @Composite
  public static List<Tensor> tensorSplit(
      @Aliased Tensor self, long[] indices, @Default("0") long dim) {
    withDimensions(self, 1);
    return IntStream.rangeClosed(0, indices.length)
        .mapToObj(
            i ->
                self.slice(
                    dim,
                    i == 0 ? 0 : indices[i - 1],
                    i == indices.length ? Long.MAX_VALUE : indices[i]))
        .toList();
  }

  /** Cuts a dimension into a number of parts, or before each position of a vector. */
  @Op("tensor_split")
  @Overload("tensor_indices_or_sections")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_SHAPE)
  public static List<Tensor> tensorSplit(
      @Aliased Tensor self, Tensor tensorIndicesOrSections, @Default("0") long dim) {
    Tensor cuts = tensorIndicesOrSections;
    check(
        cuts.dtype() == DType.INT64 && cuts.dim() <= 1,
        "the cuts are %s, and must be an int64 number or vector",
        cuts);
    return cuts.dim() == 0
        ? self.tensorSplit(cuts.item().longValue(), dim)
        : self.tensorSplit(cuts.toLongArray(), dim);
  }

  /** Cuts a tensor into equal parts along dimension 1, or along the only one. */
  @Op("hsplit")
  @Overload("int")
  @Composite
  public static List<Tensor> hsplit(@Aliased Tensor self, long sections) {
    return equalParts(self, sections, self.dim() == 1 ? 0 : 1, 1);
  }

  /** Cuts a tensor before each of these positions along dimension 1, or along the only one. */
  @Op("hsplit")
  @Overload("array")
  @Composite
  public static List<Tensor> hsplit(@Aliased Tensor self, long[] indices) {
    return withDimensions(self, 1).tensorSplit(indices, self.dim() == 1 ? 0 : 1);
  }

  /** Cuts a tensor into equal parts along dimension 0. */
  @Op("vsplit")
  @Overload("int")
  @Composite
  public static List<Tensor> vsplit(@Aliased Tensor self, long sections) {
    return equalParts(self, sections, 0, 2);
  }

  /** Cuts a tensor before each of these positions along dimension 0. */
  @Op("vsplit")
  @Overload("array")
  @Composite
  public static List<Tensor> vsplit(@Aliased Tensor self, long[] indices) {
    return withDimensions(self, 2).tensorSplit(indices, 0);
  }

  /** Cuts a tensor into equal parts along dimension 2. */
  @Op("dsplit")
  @Overload("int")
  @Composite
  public static List<Tensor> dsplit(@Aliased Tensor self, long sections) {
    return equalParts(self, sections, 2, 3);
  }

  /** Cuts a tensor before each of these positions along dimension 2. */
  @Op("dsplit")
  @Overload("array")
  @Composite
  public static List<Tensor> dsplit(@Aliased Tensor self, long[] indices) {
    return withDimensions(self, 3).tensorSplit(indices, 2);
  }

  /** Does {@code narrow} from a position that a tensor holds. */
  @Op("narrow")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_SHAPE)
  public static Tensor narrow(@Aliased Tensor self, long dim, Tensor start, long length) {
    check(
        start.dim() == 0 && start.dtype().isInteger(),
        "start is %s, and must be an integer with no dimensions",
        start);
    return self.narrow(dim, start.item().longValue(), length);
  }

  private static List<Tensor> equalParts(Tensor self, long sections, int dim, int leastDimensions) {
    long size = withDimensions(self, leastDimensions).size(dim);
    check(
        sections > 0 && size % sections == 0,
        "dimension %s of %s does not make %s equal parts",
        dim,
        self,
        sections);
    return self.tensorSplit(sections, dim);
  }

  private static Tensor withDimensions(Tensor self, int least) {
    check(self.dim() >= least, "%s has fewer than %s dimensions", self, least);
    return self;
  }
}
