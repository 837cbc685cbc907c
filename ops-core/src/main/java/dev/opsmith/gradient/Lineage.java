package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import dev.opsmith.state.Handles;
import dev.opsmith.state.TensorState;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The history that views of one storage share. A write in place through any of them moves it on,
 * and each of the others then derives its history anew from where its elements lie. A leaf and a
 * detached view each start a lineage of their own.
 */
public final class Lineage {
  /** The gradient of the elements at {@code placement} goes to {@code edge}. */
  private record Head(Edge edge, Placement placement, String operator) {}

  /** A tensor's own place in the history, which holds until its lineage is written to. */
  public static final class Origin {
    private final Edge edge;
    private final int writes;

    /** Whether only plain views lie between the tensor and the head of its lineage. */
    private final boolean isPlain;

    private Origin(Edge edge, int writes, boolean isPlain) {
      this.edge = edge;
      this.writes = writes;
      this.isPlain = isPlain;
    }
  }

  private @Nullable Head head;
  private int writes;

  /**
   * Whether its views were made with gradients disabled, and so have lost touch with their base.
   */
  private boolean isUnrecorded;

  /** The storage's version when the head was set. */
  private long version;

  private Lineage() {}

  public static boolean hasHistory(Tensor tensor) {
    Lineage lineage = of(Handles.state(tensor));
    return lineage != null && lineage.head != null;
  }

  public static void markLeaf(Tensor tensor) {
    if (leafOf(tensor) == null) {
      cut(tensor).moveOn(tensor, new Edge(new Leaf(), 0), "");
    }
  }

  public static @Nullable Tensor gradientOf(Tensor tensor) {
    Leaf leaf = leafOf(tensor);
    return leaf == null ? null : leaf.gradient();
  }

  public static void clearGradientOf(Tensor tensor) {
    Leaf leaf = leafOf(tensor);
    if (leaf != null) {
      leaf.clear();
    }
  }

  /** Gives a tensor a new lineage with no history. */
  public static Lineage cut(Tensor tensor) {
    TensorState state = Handles.state(tensor);
    Lineage lineage = new Lineage();
    state.lineage = lineage;
    state.origin = null;
    Handles.divert(state.storage);
    return lineage;
  }

  /** Puts the views that an unrecorded call made in their base's lineage, or else in none. */
  public static void passOn(List<Tensor> arguments, List<Tensor> results, boolean joins) {
    for (Tensor result : results) {
      TensorState state = Handles.state(result);
      Tensor base = baseOf(result, arguments);
      if (base != null && Handles.state(base) != state && state.lineage == null) {
        if (joins) {
          state.lineage = Handles.state(base).lineage;
        } else {
          cut(result).isUnrecorded = true;
        }
      }
    }
  }

  /** The first of some tensors that has this one's storage. */
  static @Nullable Tensor baseOf(Tensor view, List<Tensor> candidates) {
    return candidates.stream()
        .filter(each -> each.storage() == view.storage())
        .findFirst()
        .orElse(null);
  }

  /** Where a tensor's gradient goes; null if it has no history. */
  static @Nullable Edge edgeOf(Tensor tensor) {
    TensorState state = Handles.state(tensor);
    Lineage lineage = of(state);
    Head head = lineage == null ? null : lineage.head;
    if (lineage == null || head == null) {
      return null;
    }
    if (!lineage.isLeaf() && !isCurrent(tensor)) {
      return new Edge(new Spoiled(head.operator()), 0);
    }
    if (state.origin != null && state.origin.writes == lineage.writes) {
      return state.origin.edge;
    }
    Placement own = Placement.of(state);
    return own.isSameAs(head.placement())
        ? head.edge()
        : new Edge(new Restride(own, head, state.storage.size()), 0);
  }

  /** Starts the history of a new result. */
  static void begin(Tensor result, Edge edge, String operator) {
    TensorState state = Handles.state(result);
    if (state.lineage != null || Handles.lineage(state.storage) != null) {
      beginApart(result, edge, operator);
    } else {
      ofOrNew(state).moveOn(result, edge, operator);
    }
  }

  /** Starts the history of a result whose storage has other tensors too. */
  static void beginApart(Tensor result, Edge edge, String operator) {
    cut(result).moveOn(result, edge, operator);
  }

  /**
   * Notes a view of a tensor that has a history. A plain view of a small part sends its gradient
   * straight to the head, since each view on the way would make one of its own size.
   */
  static void branch(Tensor view, Tensor base, Edge edge, boolean isPlainView) {
    TensorState state = Handles.state(view);
    Origin from = Handles.state(base).origin;
    state.lineage = Handles.state(base).lineage;
    Lineage lineage = ofOrNew(state);
    Head head = lineage.head;
    boolean isPlain =
        isPlainView
            && (lineage.isLeaf() || isCurrent(base))
            && (from == null || from.writes != lineage.writes || from.isPlain);
    Placement own = Placement.of(state);
    Edge onward =
        isPlain && head != null && own.isPartOf(head.placement())
            ? new Edge(new Restride(own, head, state.storage.size()), 0)
            : edge;
    state.origin = new Origin(onward, lineage.writes, isPlain);
  }

  /** Why a write to a tensor cannot be recorded; null if it can. */
  static @Nullable String whyNotWritable(Tensor tensor) {
    Lineage lineage = of(Handles.state(tensor));
    if (lineage != null && lineage.isUnrecorded) {
      return "a view that was made with gradients disabled";
    }
    return lineage != null && lineage.isLeaf()
        ? "a leaf that requires a gradient, or a view of one,"
        : null;
  }

  /** Whether the history is still that of what the storage holds. */
  static boolean isCurrent(Tensor tensor) {
    Lineage lineage = of(Handles.state(tensor));
    return lineage == null || lineage.head == null || lineage.version == tensor.storage().version();
  }

  /**
   * Notes that a tensor now holds a node's output, and that the rest of its storage is as it was.
   */
  static void overwrite(Tensor target, Edge edge, String operator, boolean wasCurrent) {
    TensorState state = Handles.state(target);
    Lineage lineage = ofOrNew(state);
    Head before = lineage.head;
    lineage.moveOn(target, edge, operator);
    Placement written = Placement.of(state);
    if (before != null && !written.isSameAs(before.placement())) {
      Head rest =
          wasCurrent
              ? before
              : new Head(
                  new Edge(new Spoiled(before.operator()), 0),
                  before.placement(),
                  before.operator());
      lineage.head =
          new Head(
              new Edge(new Overwrite(written, edge, rest), 0),
              Placement.whole(state.storage.size()),
              operator);
    }
  }

  private void moveOn(Tensor tensor, Edge edge, String operator) {
    TensorState state = Handles.state(tensor);
    head = new Head(edge, Placement.of(state), operator);
    version = state.storage.version();
    state.origin = new Origin(edge, ++writes, true);
  }

  private boolean isLeaf() {
    return head != null && head.edge().node() instanceof Leaf;
  }

  private static @Nullable Leaf leafOf(Tensor tensor) {
    Origin origin = Handles.state(tensor).origin;
    return origin != null && origin.edge.node() instanceof Leaf leaf ? leaf : null;
  }

  private static @Nullable Lineage of(TensorState state) {
    return state.lineage != null ? state.lineage : Handles.lineage(state.storage);
  }

  private static Lineage ofOrNew(TensorState state) {
    Lineage lineage = of(state);
    if (lineage == null) {
      lineage = new Lineage();
      Handles.setLineage(state.storage, lineage);
    }
    return lineage;
  }

  /** A view, as some of the elements of its lineage's head. */
  private static final class Restride extends Node {
    private final Placement view;
    private final Head head;
    private final long storageSize;

    Restride(Placement view, Head head, long storageSize) {
      this.view = view;
      this.head = head;
      this.storageSize = storageSize;
    }

    @Override
    void backward(List<GradientSum> outputs, Function<Edge, GradientSum> sums) {
      Tensor gradient = only(outputs);
      GradientSum sum = sums.apply(head.edge());
      if (view.isPartOf(head.placement())) {
        view.within(head.placement(), sum.writable(head.placement(), gradient)).add_(gradient);
      } else {
        sum.add(head.placement().in(view.spread(gradient, storageSize)));
      }
    }
  }

  /** A whole storage, of which a part was written. */
  private static final class Overwrite extends Node {
    private final Placement written;
    private final Edge values;
    private final Head rest;

    Overwrite(Placement written, Edge values, Head rest) {
      this.written = written;
      this.values = values;
      this.rest = rest;
    }

    @Override
    void backward(List<GradientSum> outputs, Function<Edge, GradientSum> sums) {
      // The gradient is handed on without a copy, so that a write costs only what it wrote.
      Placement all = Placement.whole(only(outputs).numel());
      Tensor whole = outputs.get(0).writable(all, only(outputs));
      Tensor part = written.within(all, whole);
      sums.apply(values).add(part.clone());
      part.fill_(0);
      Tensor others = rest.placement().within(all, whole);
      if (rest.placement().isDense()) {
        sums.apply(rest.edge()).adopt(others);
      } else {
        sums.apply(rest.edge()).add(others);
      }
    }
  }

  /** A tensor that no longer holds what its history says. */
  private static final class Spoiled extends Node {
    private final String operator;

    Spoiled(String operator) {
      this.operator = operator;
    }

    @Override
    void backward(List<GradientSum> outputs, Function<Edge, GradientSum> sums) {
      throw new IllegalStateException(
          operator
              + ": its result was changed in place without being recorded, so its gradient would be wrong. That happens through a detached view,"
              + " with gradients disabled, or in a call that failed; change a clone instead.");
    }
  }
}
