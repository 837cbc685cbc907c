package dev.opsmith.graph;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Call;
import dev.opsmith.DType;
import dev.opsmith.Gradients;
import dev.opsmith.Interceptor;
import dev.opsmith.Operator;
import dev.opsmith.Scope;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.dispatch.ThreadState;
import dev.opsmith.formula.Formula;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Type;
import dev.opsmith.state.Handles;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Watcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes down the operators that a function calls, and refuses what it could not replay. */
public final class Tracer {
  /** The built-in operators that answer from a shape alone. */
  private static final Set<String> SHAPE_QUERIES = Set.of("aten::sym_size.int", "aten::sym_numel");

  /** Those whose result's shape follows from elements. A mask as an index does that too. */
  private static final Set<String> SELECTIONS =
      Set.of("aten::nonzero", "aten::masked_select", "aten::indices", "aten::values");

  /**
   * The graph, the storages that its weights view, and its operators, which no lookup need find.
   */
  public record Trace(Graph graph, List<Storage> storages, Map<String, Operator> operators) {
    public Plan link() {
      return new Linker(graph, operators).link();
    }
  }

  private final Names names = new Names();
  private final IdentityHashMap<TensorState, Traced> values = new IdentityHashMap<>();

  /** The storages whose elements would differ in another run. */
  private final Set<Storage> varying = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Captures captures = new Captures(names);
  private final List<Graph.Port> ports = new ArrayList<>();
  private final List<Node> nodes = new ArrayList<>();
  private final Map<String, Operator> operators = new HashMap<>();
  private final boolean recordedGradients = ThreadState.current().recordsGradients();

  /** True while the function's own code runs. A kernel may read what it likes, on any thread. */
  private volatile boolean isWatching;

  private @Nullable Rehearsal rehearsal;

  private Tracer() {}

  public static Trace trace(
      UnaryOperator<List<Tensor>> function, List<Tensor> examples, int[] freeDims) {
    Tracer tracer = new Tracer();
    try {
      return tracer.run(function, examples, freeDims);
    } finally {
      tracer.isWatching = false;
      tracer.values.keySet().forEach(state -> state.watcher = null);
    }
  }

  private Trace run(UnaryOperator<List<Tensor>> function, List<Tensor> examples, int[] freeDims) {
    List<Tensor> inputs = new ArrayList<>();
    for (Tensor example : examples) {
      // A copy is the trace's alone: the function may write to it, or capture the example too.
      Tensor input = copyOf(example);
      String name = names.fresh(examples.size() == 1 ? "x" : "x" + inputs.size());
      List<Formula> shape =
          new ArrayList<>(LongStream.of(input.shape()).mapToObj(Formula::of).toList());
      boolean[] isFree =
          Arguments.dims("trace", input, IntStream.of(freeDims).asLongStream().toArray());
      for (int dim = 0; dim < isFree.length; dim++) {
        shape.set(
            dim,
            isFree[dim] ? new Formula.Variable(names.fresh(name + "_size" + dim)) : shape.get(dim));
      }
      ports.add(new Graph.Port(name, input.dtype(), shape));
      inputs.add(input);
      varying.add(input.storage());
      define(input, name, false);
    }
    rehearsal = freeDims.length == 0 ? null : new Rehearsal(examples, freeDims);
    List<Tensor> results;
    Scope scope = Interceptor.install(call -> isWatching ? record(call) : call.proceed());
    try (scope) {
      isWatching = true;
      results = List.copyOf(function.apply(List.copyOf(inputs)));
    }
    isWatching = false;
    return upTo(describe(results));
  }

  /** Without history. A detached view would send the example's later calls the slow way. */
  static Tensor copyOf(Tensor example) {
    Scope scope = Gradients.disable();
    try (scope) {
      return example.plain().clone();
    }
  }

  private Trace upTo(List<Graph.Port> outputs) {
    List<Node> all = Stream.concat(captures.preamble().stream(), nodes.stream()).toList();
    return new Trace(
        new Graph(ports, List.of(), captures.weights(), all, outputs),
        captures.storages(),
        operators);
  }

  /**
   * A size is unknown if elements decide it, or if it comes out otherwise for inputs of other
   * sizes.
   */
  private List<Graph.Port> describe(List<Tensor> tensors) {
    List<Graph.Port> bare =
        tensors.stream()
            .map(tensor -> new Graph.Port(nameOf(tensor), tensor.dtype(), List.of()))
            .toList();
    List<Tensor> others = rehearsal == null ? tensors : rehearsal.run(upTo(bare));
    List<Graph.Port> described = new ArrayList<>();
    for (Tensor tensor : tensors) {
      int at = described.size();
      Tensor other = others.get(at);
      boolean isKnown = !isSelected(tensor) && other.dim() == tensor.dim();
      List<Formula> shape =
          IntStream.range(0, tensor.dim())
              .mapToObj(
                  dim ->
                      isKnown && other.size(dim) == tensor.size(dim)
                          ? Formula.of(tensor.size(dim))
                          : Graph.Port.UNKNOWN)
              .toList();
      described.add(new Graph.Port(bare.get(at).name(), tensor.dtype(), shape));
    }
    return described;
  }

  private @Nullable Object record(Call call) {
    isWatching = false;
    try {
      RegisteredOperator operator = (RegisteredOperator) call.operator();
      operators.put(operator.name(), operator);
      Map<String, Operand> arguments = new LinkedHashMap<>();
      for (String name : operator.binder().names()) {
        arguments.put(name, Operand.of(call.argument(name), this::nameOf));
      }
      List<Tensor> targets = operator.targetsIn(call.arguments().toArray());
      targets.forEach(target -> captures.noteWrite(target.storage()));
      boolean readsVarying =
          call.tensors().stream().anyMatch(tensor -> varying.contains(tensor.storage()));
      if (SHAPE_QUERIES.contains(operator.name())) {
        checkSize(
            call.tensors().get(0),
            operator.binder().names().contains("dim")
                ? Math.floorMod(
                    (Long) requireNonNull(call.argument("dim")),
                    Math.max(1, call.tensors().get(0).dim()))
                : Watcher.EVERY_DIMENSION);
      }
      ThreadState thread = ThreadState.current();
      int draws = thread.draws();
      Object result = call.proceed();
      boolean varies = readsVarying || thread.draws() != draws;
      boolean isSelected =
          (varies && selects(call)) || call.tensors().stream().anyMatch(this::isSelected);
      if (varies
          && !SHAPE_QUERIES.contains(operator.name())
          && operator.schema().returns().stream()
              .anyMatch(each -> each.type().kind() != Type.Kind.TENSOR)) {
        throw frozen(
            "what "
                + operator.name()
                + " returns"
                + (operator.name().equals("aten::_local_scalar_dense") ? " to item()" : ""));
      }
      if (varies) {
        Stream.concat(targets.stream(), call.tensorsIn(result).stream())
            .forEach(tensor -> varying.add(tensor.storage()));
      }
      nodes.add(
          new Node.Call(
              operator.name(),
              arguments,
              results(operator, result, isSelected),
              thread.recordsGradients() || !recordedGradients));
      return result;
    } finally {
      isWatching = true;
    }
  }

  private List<Operand> results(
      RegisteredOperator operator, @Nullable Object result, boolean isSelected) {
    Iterator<@Nullable Object> parts = operator.returns().each(result).iterator();
    List<Operand> results = new ArrayList<>();
    for (Return each : operator.schema().returns()) {
      results.add(
          each.type().kind() == Type.Kind.TENSOR
              ? Operand.of(
                  parts.next(),
                  tensor ->
                      define(tensor, names.fresh(operator.schema().operatorName()), isSelected))
              : Operand.NONE);
    }
    return results;
  }

  private String define(Tensor tensor, String name, boolean isSelected) {
    Traced traced = new Traced(name, tensor, isSelected && tensor.dim() > 0);
    values.put(Handles.state(tensor), traced);
    Handles.state(tensor).watcher = traced;
    return name;
  }

  private String nameOf(Tensor tensor) {
    Traced known = values.get(Handles.state(tensor));
    if (known == null && varying.contains(tensor.storage()) && !captures.has(tensor.storage())) {
      throw frozen("a view of the data that no operator made");
    }
    return known == null ? captures.nameOf(tensor) : known.name;
  }

  private boolean isSelected(Tensor tensor) {
    Traced known = values.get(Handles.state(tensor));
    return known != null && known.isSelected;
  }

  private void checkSize(Tensor tensor, int dim) {
    Graph.Port port = describe(List.of(tensor)).get(0);
    if (dim == Watcher.EVERY_DIMENSION
        ? port.shape().contains(Graph.Port.UNKNOWN)
        : dim < tensor.dim() && port.shape().get(dim).equals(Graph.Port.UNKNOWN)) {
      throw new IllegalStateException(
          "the trace would freeze a size of "
              + port
              + " that may vary. Read only the others, one at a time; in a shape, write -1 for it.");
    }
  }

  private static boolean selects(Call call) {
    return SELECTIONS.contains(call.operator().name())
        || (call.operator().name().equals("aten::one_hot")
            && Objects.equals(call.argument("num_classes"), -1L))
        || (call.operator().name().equals("aten::index.Tensor")
            && call.tensorsIn(call.argument("indices")).stream()
                .anyMatch(index -> index.dtype() == DType.BOOL));
  }

  private static IllegalStateException frozen(String what) {
    return new IllegalStateException(
        "the trace would freeze "
            + what
            + ", though it depends on the data. Compute with tensors instead, as where() does, or move that part into an @Op; and call operators on the tracing thread alone.");
  }

  /** A value of the graph, as the function holds it. */
  private final class Traced implements Watcher {
    final String name;

    /** Whether its shape follows from elements. */
    final boolean isSelected;

    private final Tensor tensor;

    Traced(String name, Tensor tensor, boolean isSelected) {
      this.name = name;
      this.tensor = tensor;
      this.isSelected = isSelected;
    }

    @Override
    public void readsElements(String method) {
      if (isWatching && varying.contains(Handles.state(tensor).storage)) {
        throw frozen("what " + method + "() reads from " + name);
      }
    }

    @Override
    public void readsSize(int dim) {
      if (isWatching) {
        isWatching = false;
        try {
          checkSize(tensor, dim);
        } finally {
          isWatching = true;
        }
      }
    }
  }
}
