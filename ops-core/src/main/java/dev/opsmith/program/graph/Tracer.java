package dev.opsmith.program.graph;

import dev.opsmith.Call;
import dev.opsmith.Interceptor;
import dev.opsmith.Operator;
import dev.opsmith.Scope;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.Tag;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.gradient.GradientMode;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Type;
import dev.opsmith.state.DrawDetector;
import dev.opsmith.state.ReadListener;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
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
  private final NameGenerator names = new NameGenerator();
  private final IdentityHashMap<TensorState, Traced> values = new IdentityHashMap<>();

  /** The storages whose elements would differ in another run. */
  private final Set<Storage> varying = Collections.newSetFromMap(new IdentityHashMap<>());

  private final CapturedTensors captured = new CapturedTensors(names);
  private final List<Graph.Port> ports = new ArrayList<>();
  private final List<Node> nodes = new ArrayList<>();
  private final Map<String, Operator> operators = new HashMap<>();
  private final boolean recordedGradients = GradientMode.isEnabled();

  /** True while the function's own code runs. A kernel may read what it likes, on any thread. */
  private volatile boolean isWatching;

  private @Nullable SizeProbe probe;

  private Tracer() {}

  public static Trace trace(
      UnaryOperator<List<Tensor>> function, List<Tensor> examples, int[] freeDims) {
    Tracer tracer = new Tracer();
    try {
      return tracer.run(function, examples, freeDims);
    } finally {
      tracer.isWatching = false;
      tracer.values.keySet().forEach(state -> state.readListener = null);
    }
  }

  private Trace run(UnaryOperator<List<Tensor>> function, List<Tensor> examples, int[] freeDims) {
    List<Tensor> inputs = new ArrayList<>();
    for (Tensor example : examples) {
      // A copy is the trace's alone: the function may write to it, or capture the example too.
      Tensor input = SizeProbe.copyOf(example);
      String name = names.fresh(examples.size() == 1 ? "x" : "x" + inputs.size());
      List<SizeExpression> shape =
          new ArrayList<>(LongStream.of(input.shape()).mapToObj(SizeExpression::of).toList());
      boolean[] isFree =
          Arguments.dims("trace", input, IntStream.of(freeDims).asLongStream().toArray());
      for (int dim = 0; dim < isFree.length; dim++) {
        shape.set(
            dim,
            isFree[dim]
                ? new SizeExpression.Variable(names.fresh(name + "_size" + dim))
                : shape.get(dim));
      }
      ports.add(new Graph.Port(name, input.dtype(), shape));
      inputs.add(input);
      varying.add(input.storage());
      define(input, name, false);
    }
    probe = freeDims.length == 0 ? null : new SizeProbe(examples, freeDims);
    List<Tensor> results;
    Scope scope = Interceptor.install(call -> isWatching ? record(call) : call.proceed());
    try (scope) {
      isWatching = true;
      results = List.copyOf(function.apply(List.copyOf(inputs)));
    }
    isWatching = false;
    return upTo(describe(results));
  }

  private Trace upTo(List<Graph.Port> outputs) {
    List<Node> all = Stream.concat(captured.preamble().stream(), nodes.stream()).toList();
    return new Trace(
        new Graph(ports, List.of(), captured.weights(), all, outputs, Map.of()),
        captured.storages(),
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
    List<Tensor> others = probe == null ? tensors : probe.run(upTo(bare));
    List<Graph.Port> described = new ArrayList<>();
    for (Tensor tensor : tensors) {
      int at = described.size();
      Tensor other = others.get(at);
      boolean isKnown = !isSelected(tensor) && other.dim() == tensor.dim();
      List<SizeExpression> shape =
          IntStream.range(0, tensor.dim())
              .mapToObj(
                  dim ->
                      isKnown && other.size(dim) == tensor.size(dim)
                          ? SizeExpression.of(tensor.size(dim))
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
      Map<String, Operand> arguments = Operand.argumentsOf(call, this::nameOf);
      List<Tensor> targets = targets(call, operator.definition());
      targets.forEach(target -> captured.noteWrite(target.storage()));
      if (operator.tags().contains(Tag.SHAPE_QUERY)) {
        checkQuery(call);
      }
      boolean varies =
          operator.tags().contains(Tag.RANDOM)
              || call.tensors().stream().anyMatch(tensor -> varying.contains(tensor.storage()));

      Object result;
      try (DrawDetector draws = DrawDetector.open()) {
        result = call.proceed();
        varies |= draws.hasDrawn();
      }

      if (varies) {
        checkReturnsOnlyTensors(operator);
        Stream.concat(targets.stream(), call.tensorsIn(result).stream())
            .forEach(tensor -> varying.add(tensor.storage()));
      }
      boolean isSelected =
          (varies && hasDataDependentShape(call, operator.definition()))
              || call.tensors().stream().anyMatch(this::isSelected);
      nodes.add(
          new Node.Call(
              operator.name(),
              arguments,
              results(operator, result, isSelected),
              GradientMode.isEnabled() || !recordedGradients));
      return result;
    } finally {
      isWatching = true;
    }
  }

  private static List<Tensor> targets(Call call, OperatorDefinition operator) {
    return Tensors.in(
        IntStream.of(operator.positions().writtenBy(call.arguments().toArray()))
            .mapToObj(call.arguments()::get)
            .toList());
  }

  private void checkQuery(Call call) {
    boolean hasDim =
        call.operator().schema().arguments().stream().anyMatch(each -> each.name().equals("dim"));
    for (Tensor tensor : call.tensors()) {
      checkSize(
          tensor,
          hasDim && call.argument("dim") instanceof Long dim
              ? Math.floorMod(dim, Math.max(1, tensor.dim()))
              : ReadListener.EVERY_DIMENSION);
    }
  }

  private static void checkReturnsOnlyTensors(Operator operator) {
    if (!operator.tags().contains(Tag.SHAPE_QUERY)
        && operator.schema().returns().stream()
            .anyMatch(each -> each.type().kind() != Type.Kind.TENSOR)) {
      boolean isItem =
          operator.tags().contains(Tag.DATA_DEPENDENT_RESULT)
              && operator.schema().returns().get(0).type().kind() == Type.Kind.SCALAR;
      throw frozen("what " + operator.name() + " returns" + (isItem ? " to item()" : ""));
    }
  }

  private List<Operand> results(
      RegisteredOperator operator, @Nullable Object result, boolean isSelected) {
    Iterator<@Nullable Object> parts = operator.definition().returns().each(result).iterator();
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
    values.put(TensorAccess.state(tensor), traced);
    TensorAccess.state(tensor).readListener = traced;
    return name;
  }

  private String nameOf(Tensor tensor) {
    Traced known = values.get(TensorAccess.state(tensor));
    if (known == null && varying.contains(tensor.storage()) && !captured.has(tensor.storage())) {
      throw frozen("a view of the data that no operator made");
    }
    return known == null ? captured.nameOf(tensor) : known.name;
  }

  private boolean isSelected(Tensor tensor) {
    Traced known = values.get(TensorAccess.state(tensor));
    return known != null && known.isSelected;
  }

  private void checkSize(Tensor tensor, int dim) {
    Graph.Port port = describe(List.of(tensor)).get(0);
    if (dim == ReadListener.EVERY_DIMENSION
        ? port.shape().contains(Graph.Port.UNKNOWN)
        : dim < tensor.dim() && port.shape().get(dim).equals(Graph.Port.UNKNOWN)) {
      throw new IllegalStateException(
          "the trace would freeze a size of "
              + port
              + " that may vary. Read only the others, one at a time; in a shape, write -1 for it.");
    }
  }

  private static boolean hasDataDependentShape(Call call, OperatorDefinition operator) {
    boolean depends = operator.tags().has(Tag.DATA_DEPENDENT_SHAPE);
    for (Map.Entry<String, Set<ArgumentTag>> tagged : operator.tags().arguments().entrySet()) {
      int position = operator.binder().position(tagged.getKey());
      Object value = call.arguments().get(position);
      depends |=
          tagged.getValue().contains(ArgumentTag.SELECTS_IF_BOOL)
              && Tensors.in(value).stream().anyMatch(Arguments::isMask);
      depends |=
          tagged.getValue().contains(ArgumentTag.INFERRED_FROM_DATA)
              && Objects.deepEquals(value, operator.binder().defaultOf(position));
    }
    return depends;
  }

  private static IllegalStateException frozen(String what) {
    return new IllegalStateException(
        "the trace would freeze "
            + what
            + ", though it depends on the data. Compute with tensors instead, as where() does, or move that part into an @Op; and call operators on the tracing thread alone.");
  }

  /** A value of the graph, as the function holds it. */
  private final class Traced implements ReadListener {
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
      if (isWatching && varying.contains(TensorAccess.state(tensor).storage)) {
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
