package dev.opsmith;

import dev.opsmith.refusal.Refusals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A subscript as calls to operators: a view for its positions and slices, then {@code index}. */
final class Indexing {
  private final List<@Nullable Tensor> tensors = new ArrayList<>();
  private Tensor view;

  /**
   * The view's first dimension that no entry has reached yet, and how many of those before have no
   * tensor.
   */
  private int dim;

  private int skipped;

  private Indexing(Tensor self, List<Index> indices) {
    int used = indices.stream().mapToInt(Index::dimensions).sum();
    if (used > self.dim()
        || indices.stream().filter(index -> index.kind == Index.Kind.REST).count() > 1) {
      throw Refusals.of(
          "cannot index %s dimensions of shape %s, or use rest() twice"
              .formatted(used, Arrays.toString(self.shape())));
    }
    view = self.alias();
    for (Index index : indices) {
      apply(index, self.dim() - used);
    }
  }

  static Tensor get(Tensor self, List<Index> indices) {
    Indexing indexing = new Indexing(self, indices);
    return indexing.tensors.isEmpty() ? indexing.view : indexing.view.index(indexing.tensors);
  }

  static void put(Tensor self, Tensor values, List<Index> indices) {
    Indexing indexing = new Indexing(self, indices);
    if (!indexing.tensors.isEmpty()) {
      indexing.view.indexPut_(
          indexing.tensors,
          values.isNumber()
              ? Ops.scalarTensor(values.item(), self.dtype(), null, self.device())
              : values);
    } else if (values.isNumber()) {
      indexing.view.fill_(values.item());
    } else {
      indexing.view.copy_(values);
    }
  }

  private void apply(Index index, int unnamed) {
    switch (index.kind) {
      case POSITION -> view = view.select(dim, index.start);
      case SLICE -> {
        view = view.slice(dim, index.start, index.end, index.step);
        skip(1);
      }
      case NEW_AXIS -> {
        view = view.unsqueeze(dim);
        skip(1);
      }
      case REST -> skip(unnamed);
      case TENSOR -> {
        Tensor tensor = Objects.requireNonNull(index.tensor);
        if (index.dimensions() == 0) {
          // A mask without dimensions selects all or nothing of a new one.
          view = view.unsqueeze(dim);
          tensor = tensor.unsqueeze(0);
        }
        tensors.addAll(Collections.nCopies(skipped, null));
        tensors.add(tensor);
        skipped = 0;
        dim += Math.max(1, index.dimensions());
      }
    }
  }

  private void skip(int count) {
    dim += count;
    skipped += count;
  }
}
