package dev.opsmith.aten.copies;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import java.util.List;

/** The views that return copies, as a model has them once it is made functional. */
public final class ViewCopies {
  private ViewCopies() {}

  /** Returns a copy of what {@code alias} would view. */
  @Op("alias_copy")
  @Composite
  public static Tensor aliasCopy(Tensor self) {
    return self.alias().clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code diagonal} would view. */
  @Op("diagonal_copy")
  @Composite
  public static Tensor diagonalCopy(
      Tensor self, @Default("0") long offset, @Default("0") long dim1, @Default("1") long dim2) {
    return self.diagonal(offset, dim1, dim2).clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code expand} would view. */
  @Op("expand_copy")
  @Composite
  public static Tensor expandCopy(
      Tensor self, long[] size, @KeywordOnly @Default("False") boolean implicit) {
    return self.expand(size, implicit).clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code narrow} would view. */
  @Op("narrow_copy")
  @Composite
  public static Tensor narrowCopy(Tensor self, long dim, long start, long length) {
    return self.narrow(dim, start, length).clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code permute} would view. */
  @Op("permute_copy")
  @Composite
  public static Tensor permuteCopy(Tensor self, long[] dims) {
    return self.permute(dims).clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code squeeze} would view. */
  @Op("squeeze_copy")
  @Composite
  public static Tensor squeezeCopy(Tensor self) {
    return self.squeeze().clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code squeeze} would view. */
  @Op("squeeze_copy")
  @Overload("dim")
  @Composite
  public static Tensor squeezeCopy(Tensor self, long dim) {
    return self.squeeze(dim).clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code t} would view. */
  @Op("t_copy")
  @Composite
  public static Tensor tCopy(Tensor self) {
    return self.t().clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code transpose} would view. */
  @Op("transpose_copy")
  @Overload("int")
  @Composite
  public static Tensor transposeCopy(Tensor self, long dim0, long dim1) {
    return self.transpose(dim0, dim1).clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code unfold} would view. */
  @Op("unfold_copy")
  @Composite
  public static Tensor unfoldCopy(Tensor self, long dimension, long size, long step) {
    return self.unfold(dimension, size, step).clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy of what {@code unsqueeze} would view. */
  @Op("unsqueeze_copy")
  @Composite
  public static Tensor unsqueezeCopy(Tensor self, long dim) {
    return self.unsqueeze(dim).clone(MemoryFormat.CONTIGUOUS);
  }

  /** Returns a copy with another shape. */
  @Op("view_copy")
  @Composite
  public static Tensor viewCopy(Tensor self, long[] size) {
    return self.clone(MemoryFormat.CONTIGUOUS).view(size);
  }

  /** Returns copies of what {@code split_with_sizes} would view. */
  @Op("split_with_sizes_copy")
  @Composite
  public static List<Tensor> splitWithSizesCopy(
      Tensor self, long[] splitSizes, @Default("0") long dim) {
    return copies(self.splitWithSizes(splitSizes, dim));
  }

  /** Returns copies of what {@code unbind} would view. */
  @Op("unbind_copy")
  @Overload("int")
  @Composite
  public static List<Tensor> unbindCopy(Tensor self, @Default("0") long dim) {
    return copies(self.unbind(dim));
  }

  /** Splits a tensor into this many parts, and returns a copy of each. */
  @Op("unsafe_chunk")
  @Composite
  public static List<Tensor> unsafeChunk(Tensor self, long chunks, @Default("0") long dim) {
    return copies(self.chunk(chunks, dim));
  }

  /** Returns copies of what {@code split} would view. */
  @Op("unsafe_split")
  @Overload("Tensor")
  @Composite
  public static List<Tensor> unsafeSplit(Tensor self, long splitSize, @Default("0") long dim) {
    return copies(self.split(splitSize, dim));
  }

  private static List<Tensor> copies(List<Tensor> views) {
    return views.stream().map(view -> view.clone(MemoryFormat.CONTIGUOUS)).toList();
  }
}
