package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import dev.opsmith.pointwise.CompiledBodies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the terms of values, by taking composites apart and pointwise operators down to their
 * expressions.
 */
final class Terms {
  private static final Set<Operation> COMMUTATIVE =
      EnumSet.of(
          Operation.ADD,
          Operation.MULTIPLY,
          Operation.MIN,
          Operation.MAX,
          Operation.AND,
          Operation.OR,
          Operation.XOR,
          Operation.EQUAL);

  /** These arguments of ATen say where a result lies, and not what it holds. */
  private static final Set<String> PLACEMENT =
      Set.of("device", "layout", "pin_memory", "memory_format");

  /** One number in these lists stands for the same along every dimension of an image. */
  private static final Set<String> PER_DIMENSION =
      Set.of("kernel_size", "stride", "padding", "dilation", "output_padding");

  private final MetaTracer tracer;
  private final Map<List<?>, Term> known = new HashMap<>();

  /** The numbers as the calls gave them, by what a float32 expression has left of each. */
  private final Map<Float, Double> exact = new HashMap<>();

  Terms(MetaTracer tracer) {
    this.tracer = tracer;
  }

  /** Returns the leaf for an identity. */
  Term leaf(Object identity) {
    return term(Term.Kind.LEAF, identity, List.of(), List.of(), List.of(), false);
  }

  /** Returns the number that a constant stands for, with all the digits that its call gave it. */
  double numberOf(Term constant) {
    Expression node = (Expression) constant.head;
    double value = node.type().toDouble(node.value());
    Double given = node.type() == ValueType.FLOAT ? exact.get(Math.abs((float) value)) : null;
    return given == null ? value : Math.copySign(given, value);
  }

  /** Returns the terms of a pure graph's outputs. */
  List<Term> of(TypedGraph graph, List<Term> inputs) {
    Map<Value, Term> terms = new HashMap<>();
    for (int i = 0; i < inputs.size(); i++) {
      terms.put(graph.inputs().get(i), inputs.get(i));
    }
    Function<Value, Term> termOf = value -> requireNonNull(terms.get(value));
    for (Step step : graph.steps()) {
      List<Term> results = of(step, termOf);
      for (int i = 0; i < results.size(); i++) {
        terms.put(step.results().get(i), results.get(i));
      }
    }
    return graph.outputs().stream().map(termOf).toList();
  }

  /** Returns the terms of a step's results. */
  List<Term> of(Step step, Function<Value, Term> termOf) {
    if (!(step instanceof Step.Call call)) {
      return List.of(termOf.apply(step.inputs().get(0)));
    }
    List<Value> inputs = call.inputs();
    if (call.isPure() || call.has(Tag.TRACEABLE)) {
      // A body may take another route for other strides, but the elements are the same.
      TypedGraph body =
          Trust.hasMeaningfulBody(call.definition())
              ? tracer.meaning(call.operator(), withTypes(call, value -> value.type.rowMajor()))
              : null;
      if (body != null && body.isPure()) {
        return of(body, inputs.stream().map(termOf).toList());
      }
    }
    if (!call.isPure() || call.addressesStorage() || call.has(Tag.UNINITIALIZED_RESULT)) {
      return call.results().stream().map(result -> leaf(new Object())).toList();
    } else if (call.has(Tag.COPY) && call.arguments().get(0) instanceof Value source) {
      return List.of(
          cast(termOf.apply(source), source.type.dtype(), call.results().get(0).type.dtype()));
    }
    Elementwise elementwise = Elementwise.of(call.definition(), call.arguments());
    if (elementwise != null && !elementwise.mayThrow()) {
      return List.of(of(elementwise, call, termOf));
    }
    return IntStream.range(0, call.results().size())
        .mapToObj(i -> resultOf(call, i, termOf))
        .toList();
  }

  private Term resultOf(Step.Call call, int index, Function<Value, Term> termOf) {
    List<Value> inputs = call.inputs();
    Term view =
        call.isView() && inputs.size() == 1
            ? view(
                termOf.apply(inputs.get(0)),
                inputs.get(0).type,
                type -> viewedBy(call, index, type))
            : null;
    if (view != null) {
      return view;
    }
    boolean isBuiltIn = Trust.isBuiltIn(call.definition());
    List<Term> operands = new ArrayList<>();
    List<Term.Attribute> attributes = new ArrayList<>();
    List<@Nullable Object> details =
        new ArrayList<>(List.of(call.results().get(index).type.rowMajor()));
    for (int i = 0; i < call.arguments().size(); i++) {
      String name = call.definition().binder().names().get(i);
      Object argument = call.arguments().get(i);
      if (argument instanceof Value || argument instanceof List) {
        details.add(
            CallArguments.key(
                List.of(argument),
                value -> {
                  operands.add(termOf.apply(value));
                  return value.type.rowMajor();
                }));
      } else if (!isBuiltIn || !PLACEMENT.contains(name)) {
        attributes.add(new Term.Attribute(name, argument));
        details.add(
            CallArguments.key(
                isBuiltIn && !inputs.isEmpty()
                    ? canonical(name, argument, inputs.get(0).type)
                    : argument));
      }
    }
    return term(
        Term.Kind.CALL, call.operator().name() + "#" + index, details, operands, attributes, false);
  }

  /**
   * ATen counts a dimension from either end, takes one number for a list of equal ones, and by
   * default computes in its input's dtype.
   */
  private static @Nullable Object canonical(
      String name, @Nullable Object argument, TensorType self) {
    int dims = self.shape().length;
    boolean isDimension = name.equals("dim") || name.equals("dims");
    if (argument instanceof Long dim && isDimension) {
      return dim < 0 ? dim + dims : dim;
    } else if (argument instanceof long[] list) {
      return isDimension
          ? LongStream.of(list).map(dim -> dim < 0 ? dim + dims : dim).toArray()
          : PER_DIMENSION.contains(name) && LongStream.of(list).distinct().count() == 1
              ? Arrays.copyOf(list, 1)
              : list;
    }
    return name.equals("dtype") && argument == self.dtype() ? null : argument;
  }

  private @Nullable TensorType viewedBy(Step.Call call, int index, TensorType source) {
    MetaTracer.Trace trace = tracer.call(call.operator(), withTypes(call, value -> source));
    Value result = trace == null ? null : trace.graph().steps().get(0).results().get(index);
    return result != null && result.isView() && result.type.dtype() == source.dtype()
        ? result.type
        : null;
  }

  /**
   * Takes what gives the view's type for each layout of its source. Returns null if that gives
   * none.
   */
  private @Nullable Term view(
      Term source, TensorType type, Function<TensorType, @Nullable TensorType> view) {
    TensorType direct = view.apply(type.rowMajor());
    if (direct == null) {
      return null;
    }
    Gather gather = Gather.of(direct);
    TensorType inner =
        !gather.isIdentity() && source.head instanceof Gather earlier
            ? earlier.asView(type.dtype(), type.shape())
            : null;
    TensorType joined = inner == null ? null : view.apply(inner);
    return joined == null
        ? gather(source, gather)
        : gather(source.operands.get(0), Gather.of(joined));
  }

  private Term gather(Term source, Gather gather) {
    return gather.isIdentity() || source.kind == Term.Kind.CONSTANT
        ? source
        : term(Term.Kind.GATHER, gather, List.of(), List.of(source), List.of(), false);
  }

  private Term of(Elementwise elementwise, Step.Call call, Function<Value, Term> termOf) {
    for (Object argument : call.arguments()) {
      double number =
          Math.abs(
              argument instanceof Number given
                  ? given.doubleValue()
                  : argument instanceof Tensor given ? given.getDouble() : 0);
      exact.put((float) number, number);
    }
    TensorType result = call.results().get(0).type;
    ExpressionBuilder builder = new ExpressionBuilder();
    Expression expression =
        builder.rewrite(
            elementwise.expression(),
            (node, operands) ->
                node.is(Operation.ELEMENT) && elementwise.operandOf(node) instanceof Tensor number
                    ? builder.held(node.type(), Elementwise.hold(number, node.type()))
                    : builder.copy(node, operands));
    Map<Expression, Term> terms = new HashMap<>();
    for (Expression node : expression.nodes()) {
      if (node.is(Operation.ELEMENT)) {
        Value operand = (Value) elementwise.operandOf(node);
        Term stretched =
            requireNonNull(
                view(
                    termOf.apply(operand), operand.type, type -> type.broadcastTo(result.shape())));
        terms.put(node, cast(stretched, operand.type.dtype(), CompiledBodies.dtypeOf(node.type())));
      } else if (node.is(Operation.CONSTANT)) {
        terms.put(node, term(Term.Kind.CONSTANT, node, List.of(), List.of(), List.of(), false));
      } else {
        List<Term> operands =
            node.operands().stream().map(operand -> requireNonNull(terms.get(operand))).toList();
        terms.put(
            node,
            term(
                Term.Kind.SCALAR,
                List.of(node.operation(), node.type(), node.name()),
                List.of(),
                operands,
                List.of(),
                COMMUTATIVE.contains(node.operation())));
      }
    }
    return cast(
        requireNonNull(terms.get(expression)),
        CompiledBodies.dtypeOf(expression.type()),
        result.dtype());
  }

  private Term cast(Term source, DType from, DType to) {
    if (from != to && source.head instanceof Gather gather) {
      // A cast before a broadcast is the same as one after it.
      return gather(cast(source.operands.get(0), from, to), gather);
    }
    return from == to
        ? source
        : term(Term.Kind.SCALAR, to, List.of(), List.of(source), List.of(), false);
  }

  private Term term(
      Term.Kind kind,
      Object head,
      List<?> details,
      List<Term> operands,
      List<Term.Attribute> attributes,
      boolean isCommutative) {
    List<Term> ordered =
        isCommutative && operands.get(0).number > operands.get(1).number
            ? List.of(operands.get(1), operands.get(0))
            : operands;
    return known.computeIfAbsent(
        List.of(kind, head, details, ordered),
        key -> new Term(known.size(), kind, head, ordered, attributes, isCommutative));
  }

  private static List<@Nullable Object> withTypes(
      Step.Call call, Function<Value, TensorType> types) {
    Map<Value, Value> others = new HashMap<>();
    return CallArguments.map(
        call.arguments(),
        value -> others.computeIfAbsent(value, key -> Value.of(types.apply(key))));
  }
}
