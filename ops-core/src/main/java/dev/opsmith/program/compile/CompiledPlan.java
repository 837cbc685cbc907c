package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.program.graph.Node;
import dev.opsmith.program.graph.Plan;
import dev.opsmith.program.graph.Sequence;
import dev.opsmith.spi.Guard;
import dev.opsmith.state.StorageAccess;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan. It compiles each stretch of calls for the types that it meets, and keeps the
 * stretches that were used last.
 */
public final class CompiledPlan {
  /** The whole graph may be kept for about this many shapes of its inputs. */
  private static final int MOST_SHAPES = 128;

  private record Start(Sequence sequence, int entry) {}

  private record Signature(Start start, List<@Nullable Object> types) {}

  private final Plan plan;
  private final Tensor[] weights;
  private final Rewriting rewriting;
  private final List<Pattern> patterns;

  /** The collector may take these. */
  private final Deque<SoftReference<Workspace>> idle = new ConcurrentLinkedDeque<>();

  private volatile Cache cache;

  /** Finds the patterns that this thread can see. */
  public CompiledPlan(Plan plan, Tensor[] weights, Rewriting rewriting) {
    this(plan, weights, rewriting, rewriting == Rewriting.FULL ? Pattern.all() : List.of());
  }

  private CompiledPlan(Plan plan, Tensor[] weights, Rewriting rewriting, List<Pattern> patterns) {
    this.plan = plan;
    this.weights = weights;
    this.rewriting = rewriting;
    this.patterns = patterns;
    this.cache = new Cache();
  }

  /** Returns one for the same graph with other weights, which has the same patterns. */
  public CompiledPlan with(Plan other, Tensor[] otherWeights) {
    return new CompiledPlan(other, otherWeights, rewriting, patterns);
  }

  public Rewriting rewriting() {
    return rewriting;
  }

  /**
   * Makes the calls as they are written if an interceptor, a subclass, a gradient or another
   * backend could see them. The weights are those that it was made with, or have copies in the
   * place of the written ones.
   */
  public Tensor[] run(Tensor[] ownWeights, Tensor[] inputs) {
    if (!Guard.isOpen()
        || !plan.device().equals(Device.CPU)
        || !arePlain(inputs)
        || !arePlain(ownWeights)) {
      return plan.run(ownWeights, inputs);
    }
    Cache current = cache;
    if (current.isStale()) {
      current = new Cache();
      cache = current;
    }
    SoftReference<Workspace> spare = idle.poll();
    Workspace taken = spare == null ? null : spare.get();
    Workspace workspace = taken == null ? new Workspace() : taken;
    Tensor[] outputs = plan.run(ownWeights, inputs, new OneRun(current, workspace));
    workspace.endRun();
    idle.push(taken == null ? new SoftReference<>(workspace) : requireNonNull(spare));
    return outputs;
  }

  private static boolean arePlain(@Nullable Tensor[] tensors) {
    for (Tensor tensor : tensors) {
      if (tensor == null || !Trust.isPlain(tensor)) {
        return false;
      }
    }
    return true;
  }

  private static final class OneRun implements Sequence.Runner {
    private final Cache cache;
    private final Workspace workspace;
    private final @Nullable RunObserver observer = RunObserver.current();

    /** False once a step has made a tensor that is not plain. */
    private boolean compiles = true;

    OneRun(Cache cache, Workspace workspace) {
      this.cache = cache;
      this.workspace = workspace;
    }

    @Override
    public void run(Sequence sequence, @Nullable Object[] values) {
      List<Sequence.Entry> entries = sequence.entries();
      for (int at = 0; at < entries.size(); at++) {
        if (compiles && Guard.isOpen() && Typing.isWorthTrying(entries.get(at))) {
          Segment segment = cache.segmentAt(new Start(sequence, at), values);
          compiles = segment != null;
          if (segment != null) {
            segment.run(values, workspace, observer);
            at = segment.end;
          }
        }
        if (at < entries.size()) {
          runAsWritten(sequence, at, values);
        }
      }
    }

    private void runAsWritten(Sequence sequence, int at, @Nullable Object[] values) {
      long start = observer == null ? 0 : System.nanoTime();
      sequence.runEntry(at, values, this);
      Sequence.Entry entry = sequence.entries().get(at);
      if (observer != null && entry.node() instanceof Node.Call call) {
        long nanos = System.nanoTime() - start;
        String types =
            IntStream.of(entry.made())
                .mapToObj(
                    slot ->
                        values[slot] instanceof Tensor tensor
                            ? TensorType.of(tensor).toString()
                            : "")
                .filter(type -> !type.isEmpty())
                .collect(Collectors.joining(", "));
        observer.ran(call.module(), call.operator(), types, "as written", nanos);
      }
    }
  }

  /** All that has been worked out for the weights as they are now. */
  private final class Cache {
    private final Map<Integer, Value> constants = new HashMap<>();
    private final Storage[] constantStorages;
    private final Passes passes = new Passes(patterns);
    private final Map<Start, int[]> liveSlots = new ConcurrentHashMap<>();

    /** The segments, from the one that was used longest ago. */
    private final Map<Signature, Segment> segments = new LinkedHashMap<>(16, 0.75f, true);

    /** How many more entries the segments may cover. */
    private long room = MOST_SHAPES * (Node.withNested(plan.graph().nodes()).count() + 1);

    Cache() {
      List<Storage> storages = new ArrayList<>();
      for (int i = 0; i < weights.length; i++) {
        Storage storage = weights[i].storage();
        if (StorageAccess.prepared(storage) != null
            && !plan.isWritten(plan.graph().weights().get(i).storage())) {
          constants.put(
              plan.slotOfWeight(i), Value.of(TensorType.of(weights[i]), Constant.of(weights[i])));
          storages.add(storage);
        }
      }
      this.constantStorages = storages.toArray(new Storage[0]);
    }

    /** An interceptor can get hold of a weight and write to it, after which it is no constant. */
    boolean isStale() {
      for (Storage storage : constantStorages) {
        if (StorageAccess.prepared(storage) == null) {
          return true;
        }
      }
      return false;
    }

    /** Returns null if a value that is still needed is not plain. */
    @Nullable Segment segmentAt(Start start, @Nullable Object[] values) {
      int[] live =
          liveSlots.computeIfAbsent(
              start,
              key ->
                  IntStream.of(key.sequence().liveBefore(key.entry()))
                      .filter(slot -> !constants.containsKey(slot))
                      .toArray());
      List<@Nullable Object> types = new ArrayList<>(live.length);
      for (int slot : live) {
        if (values[slot] instanceof Tensor tensor) {
          if (!Trust.isPlain(tensor)) {
            return null;
          }
          types.add(tensor.isNumber() ? null : TensorType.ofInput(tensor));
        } else {
          // A number that came from the data would need a plan for each of its values.
          types.add(plan.holdsASize(slot) ? values[slot] : null);
        }
      }
      Signature signature = new Signature(start, types);
      Segment segment = find(signature);
      if (segment == null) {
        segment = compile(signature, live, values.length);
        keep(signature, segment);
      }
      return segment;
    }

    private Segment compile(Signature signature, int[] live, int slots) {
      @Nullable Object[] symbols = new Object[slots];
      constants.forEach((slot, value) -> symbols[slot] = value);
      for (int i = 0; i < live.length; i++) {
        Object type = signature.types().get(i);
        symbols[live[i]] = type instanceof TensorType tensor ? Value.of(tensor) : type;
      }
      return new Segment(
          signature.start().sequence(),
          signature.start().entry(),
          symbols,
          rewriting == Rewriting.NONE ? (graph, tracer) -> graph : passes::apply);
    }

    private synchronized @Nullable Segment find(Signature signature) {
      return segments.get(signature);
    }

    private synchronized void keep(Signature signature, Segment segment) {
      if (segments.putIfAbsent(signature, segment) == null) {
        room -= segment.end - signature.start().entry() + 1;
      }
      for (Iterator<Map.Entry<Signature, Segment>> oldest = segments.entrySet().iterator();
          room < 0;
          oldest.remove()) {
        Map.Entry<Signature, Segment> entry = oldest.next();
        room += entry.getValue().end - entry.getKey().start().entry() + 1;
      }
    }
  }
}
