package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Cuts tensors into views, as NumPy does. */
@ParamDoc(name = "dim", text = "the dimension to split; -1 is the last")
@ParamDoc(
    name = "sections",
    text = "the number of parts, which must be positive and divide the size of the dimension")
@ParamDoc(
    name = "indices",
    text =
        "the positions at which a new part starts, so that there is one more part than"
            + " positions; a negative one counts from the end")
public final class Splitting {
  private static final long MOST_PARTS = 1 << 30;

  private Splitting() {}

  /**
   * Splits a tensor along a dimension into a given number of nearly equal parts. If the size does
   * not divide evenly, the first parts are longer by one, so 7 positions in 3 parts give the sizes
   * 3, 2 and 2.
   *
   * @param self a tensor with at least one dimension
   * @param sections the number of parts, which must be positive
   * @return the parts in order, as views that have the shape of {@code self} except in dimension
   *     {@code dim}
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

  /**
   * Splits a tensor along a dimension before each of the given positions. For example, the
   * positions {@code [2, 5]} give the slices {@code 0:2}, {@code 2:5} and {@code 5:}.
   *
   * @param self a tensor with at least one dimension
   * @return the parts in order, as views that have the shape of {@code self} except in dimension
   *     {@code dim}
   */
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

  /**
   * Splits a tensor along a dimension, into a number of parts or at positions that another tensor
   * holds.
   *
   * @param self a tensor with at least one dimension
   * @param tensorIndicesOrSections an int64 tensor; with no dimensions, it is the number of nearly
   *     equal parts, and as a vector it lists the positions at which a new part starts
   * @return the parts in order, as views that have the shape of {@code self} except in dimension
   *     {@code dim}
   */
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

  /**
   * Splits a tensor horizontally into equal parts, along dimension 1. A vector is split along its
   * only dimension.
   *
   * @param self a tensor with at least one dimension
   * @return the parts in order, as views that have the shape of {@code self} except in the
   *     dimension that is split
   */
  @Op("hsplit")
  @Overload("int")
  @Composite
  public static List<Tensor> hsplit(@Aliased Tensor self, long sections) {
    return equalParts(self, sections, self.dim() == 1 ? 0 : 1, 1);
  }

  /**
   * Splits a tensor horizontally before each of the given positions, along dimension 1. A vector is
   * split along its only dimension.
   *
   * @param self a tensor with at least one dimension
   * @return the parts in order, as views that have the shape of {@code self} except in the
   *     dimension that is split
   */
  @Op("hsplit")
  @Overload("array")
  @Composite
  public static List<Tensor> hsplit(@Aliased Tensor self, long[] indices) {
    return withDimensions(self, 1).tensorSplit(indices, self.dim() == 1 ? 0 : 1);
  }

  /**
   * Splits a tensor vertically into equal parts, along dimension 0.
   *
   * @param self a tensor with at least two dimensions
   * @return the parts in order, as views that have the shape of {@code self} except in dimension 0
   */
  @Op("vsplit")
  @Overload("int")
  @Composite
  public static List<Tensor> vsplit(@Aliased Tensor self, long sections) {
    return equalParts(self, sections, 0, 2);
  }

  /**
   * Splits a tensor vertically before each of the given positions, along dimension 0.
   *
   * @param self a tensor with at least two dimensions
   * @return the parts in order, as views that have the shape of {@code self} except in dimension 0
   */
  @Op("vsplit")
  @Overload("array")
  @Composite
  public static List<Tensor> vsplit(@Aliased Tensor self, long[] indices) {
    return withDimensions(self, 2).tensorSplit(indices, 0);
  }

  /**
   * Splits a tensor in depth into equal parts, along dimension 2.
   *
   * @param self a tensor with at least three dimensions
   * @return the parts in order, as views that have the shape of {@code self} except in dimension 2
   */
  @Op("dsplit")
  @Overload("int")
  @Composite
  public static List<Tensor> dsplit(@Aliased Tensor self, long sections) {
    return equalParts(self, sections, 2, 3);
  }

  /**
   * Splits a tensor in depth before each of the given positions, along dimension 2.
   *
   * @param self a tensor with at least three dimensions
   * @return the parts in order, as views that have the shape of {@code self} except in dimension 2
   */
  @Op("dsplit")
  @Overload("array")
  @Composite
  public static List<Tensor> dsplit(@Aliased Tensor self, long[] indices) {
    return withDimensions(self, 3).tensorSplit(indices, 2);
  }

  /**
   * Returns a view of a number of consecutive positions along a dimension, from a start that a
   * tensor holds.
   *
   * @param dim the dimension to narrow; -1 is the last
   * @param start the first position to keep, as an integer tensor with no dimensions; a negative
   *     one counts from the end
   * @param length the number of positions to keep, which must all exist
   * @return a view with the shape of {@code self}, except that dimension {@code dim} has the size
   *     {@code length}
   */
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
