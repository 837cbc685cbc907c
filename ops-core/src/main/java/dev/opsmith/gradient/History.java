package dev.opsmith.gradient;

import dev.opsmith.Layout;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.Node.Edge;
import dev.opsmith.state.GradientState;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorServices;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import dev.opsmith.state.Tracked;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The history that views of one storage share. A write in place through any of them moves it on,
 * and each of the others then derives its edge anew from where its elements lie. A leaf and a
 * detached view each start a history of their own.
 */
public final class History implements GradientState {
  /** The gradient of the elements at {@code geometry} goes to {@code edge}. */
  private record Head(Edge edge, ViewGeometry geometry, String operator) {}

  /** A tensor's own place in the history, which holds until its history is written to. */
  private static final class Origin implements GradientState {
    private final Edge edge;
    private final int writes;

    /** Whether only plain views lie between the tensor and the head of its history. */
    private final boolean isPlain;

    /**
     * Whether an operator made it as a view, so that only its own uses count toward its gradient.
     */
    private final boolean isView;

    private Origin(Edge edge, int writes, boolean isPlain, boolean isView) {
      this.isView = isView;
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

  private History() {}

  public static boolean hasHistory(Tensor tensor) {
    History history = of(TensorAccess.state(tensor));
    return (history != null && history.head != null)
        || hasHistoryOfTwin(TensorAccess.state(tensor));
  }

  public static boolean isLeaf(Tensor tensor) {
    return leafOf(tensor) != null;
  }

  public static void markLeaf(Tensor tensor) {
    if (leafOf(tensor) == null) {
      detach(tensor).advance(tensor, new Edge(new Leaf(), 0), "");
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

  /** Gives a tensor a new history with no history. */
  public static History detach(Tensor tensor) {
    TensorState state = TensorAccess.state(tensor);
    History history = new History();
    state.history = history;
    state.origin = null;
    StorageAccess.requireDispatch(state.storage);
    return history;
  }

  /** Puts the views that an unrecorded call made in their base's history, or else in none. */
  public static void shareWithViews(List<Tensor> arguments, List<Tensor> results, boolean joins) {
    for (Tensor result : results) {
      TensorState state = TensorAccess.state(result);
      Tensor base = baseOf(result, arguments);
      if (base != null && TensorAccess.state(base) != state && state.history == null) {
        if (joins) {
          state.history = TensorAccess.state(base).history;
        } else {
          detach(result).isUnrecorded = true;
        }
      } else if (base == null && hasHistory(result) && state.history == null) {
        // A view of complex numbers as their parts, or the reverse, must not pick up the history of
        // that other storage.
        detach(result).isUnrecorded = !joins;
      }
    }
  }

  /** The first of some tensors that has this one's storage. */
  static @Nullable Tensor baseOf(Tensor view, List<Tensor> candidates) {
    for (Tensor each : candidates) {
      if (TensorAccess.state(each).storage == TensorAccess.state(view).storage) {
        return each;
      }
    }
    return null;
  }

  /** Where a tensor's gradient goes; null if it has no history. */
  static @Nullable Edge edgeOf(Tensor tensor) {
    TensorState state = TensorAccess.state(tensor);
    History history = of(state);
    Head head = history == null ? null : history.head;
    if (hasHistoryOfTwin(state)) {
      return new Edge(Refusal.ofWrittenParts(), 0);
    }
    if (history == null || head == null) {
      return null;
    }
    if (!history.isLeaf() && !isCurrent(tensor)) {
      return new Edge(Refusal.ofChanged(head.operator()), 0);
    }
    if (state.origin instanceof Origin origin && origin.writes == history.writes) {
      return origin.edge;
    }
    ViewGeometry own = ViewGeometry.of(state);
    if (own.isSameAs(head.geometry()) && !isView(state)) {
      return head.edge();
    }
    // The view keeps its edge, so that a gradient can be asked for at the view itself.
    Edge edge =
        new Edge(
            new ViewBackward(own, head.edge(), head.geometry(), state.storage.size(), null), 0);
    state.origin = new Origin(edge, history.writes, true, isView(state));
    return edge;
  }

  /** Returns a new tensor over the same elements, whose gradient goes to an edge, or nowhere. */
  static Tensor alias(Tensor tensor, @Nullable Edge edge, String operator) {
    TensorState state = TensorAccess.state(tensor);
    // A trace has to see where the new tensor comes from.
    Tensor alias =
        TensorServices.INSTANCE.isIntercepting()
                && !state.isNumber
                && tensor.layout() == Layout.STRIDED
            ? tensor.alias()
            : Tensors.of(state.over(state.storage, state.offset));
    History history = detach(alias);
    if (edge != null) {
      history.advance(alias, edge, operator);
    }
    return alias;
  }

  /** Starts the history of a new result. */
  static void begin(Tensor result, Edge edge, String operator) {
    TensorState state = TensorAccess.state(result);
    if (state.history != null || StorageAccess.history(state.storage) != null) {
      beginApart(result, edge, operator);
    } else {
      ofOrNew(state).advance(result, edge, operator);
    }
  }

  /** Starts the history of a result whose storage has other tensors too. */
  static void beginApart(Tensor result, Edge edge, String operator) {
    detach(result).advance(result, edge, operator);
  }

  /**
   * Notes a view of a tensor that has a history. A plain view of a small part sends its gradient
   * straight to the head, since each view on the way would make one of its own size.
   */
  static void recordView(Tensor view, Tensor base, Edge edge, boolean isPlainView) {
    TensorState state = TensorAccess.state(view);
    Origin from = (Origin) TensorAccess.state(base).origin;
    state.history = TensorAccess.state(base).history;
    History history = ofOrNew(state);
    Head head = history.head;
    boolean isPlain =
        isPlainView
            && (history.isLeaf() || isCurrent(base))
            && (from == null || from.writes != history.writes || from.isPlain);
    ViewGeometry own = ViewGeometry.of(state);
    Edge onward =
        isPlain && head != null && own.isPartOf(head.geometry())
            ? new Edge(
                new ViewBackward(own, head.edge(), head.geometry(), state.storage.size(), edge), 0)
            : edge;
    state.origin = new Origin(onward, history.writes, isPlain, true);
  }

  /** Why a write to a tensor cannot be recorded; null if it can. */
  static @Nullable String whyNotWritable(Tensor tensor) {
    History history = of(TensorAccess.state(tensor));
    if (history != null && history.isUnrecorded) {
      return "a view that was made with gradients disabled";
    }
    return history != null && history.isLeaf()
        ? "a leaf that requires a gradient, or a view of one,"
        : null;
  }

  /** Whether the history is still that of what the storage holds. */
  static boolean isCurrent(Tensor tensor) {
    History history = of(TensorAccess.state(tensor));
    return history == null
        || history.head == null
        || history.version == TensorAccess.state(tensor).storage.version();
  }

  /**
   * Notes that a tensor now holds a node's output, and that the rest of its storage is as it was.
   */
  static void overwrite(Tensor target, Edge edge, String operator, boolean wasCurrent) {
    TensorState state = TensorAccess.state(target);
    History history = ofOrNew(state);
    Head before = history.head;
    boolean isView = isView(state);
    history.advance(target, edge, operator);
    if (before == null) {
      return;
    }
    ViewGeometry written = ViewGeometry.of(state);
    if (!written.isSameAs(before.geometry())) {
      // The head stays that of the base if it can, so that the base's gradient takes in the uses of
      // its views.
      ViewGeometry all =
          written.isWithin(before.geometry())
              ? before.geometry()
              : ViewGeometry.whole(state.storage.size());
      Edge rest = wasCurrent ? before.edge() : new Edge(Refusal.ofChanged(before.operator()), 0);
      history.head =
          new Head(
              new Edge(new OverwriteBackward(written, edge, rest, before.geometry(), all), 0),
              all,
              operator);
    }
    // Like every other tensor of this history, the target now derives its edge from the head.
    state.origin = new Origin(edge, history.writes - 1, true, isView);
  }

  private static boolean isView(TensorState state) {
    return state.origin instanceof Origin origin && origin.isView;
  }

  private void advance(Tensor tensor, Edge edge, String operator) {
    TensorState state = TensorAccess.state(tensor);
    head = new Head(edge, ViewGeometry.of(state), operator);
    version = state.storage.version();
    state.origin = new Origin(edge, ++writes, true, false);
  }

  private boolean isLeaf() {
    return head != null && head.edge().node() instanceof Leaf;
  }

  private static @Nullable Leaf leafOf(Tensor tensor) {
    return TensorAccess.state(tensor).origin instanceof Origin origin
            && origin.edge.node() instanceof Leaf leaf
        ? leaf
        : null;
  }

  private static @Nullable History of(TensorState state) {
    return (History) (state.history != null ? state.history : StorageAccess.history(state.storage));
  }

  /** Whether the elements have a history only as complex numbers, or only as their parts. */
  private static boolean hasHistoryOfTwin(TensorState state) {
    Tracked twin = StorageAccess.twin(state.storage);
    return twin != null
        && of(state) == null
        && StorageAccess.history(twin) != null
        && state.storage.version() > 0;
  }

  private static History ofOrNew(TensorState state) {
    History history = of(state);
    if (history == null) {
      history = new History();
      StorageAccess.setHistory(state.storage, history);
    }
    return history;
  }
}
