package dev.opsmith.derived;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Promotion;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.notation.DeclaredShapes;
import dev.opsmith.notation.ShapePattern;
import dev.opsmith.notation.ShapeRules;
import dev.opsmith.notation.Size;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.schema.Argument;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sizes that one call's arguments give to the names in its operator's declared shapes. */
public final class CallShapes {
  /** Where a name got its value: a tensor with its shape, or else an integer argument. */
  @SuppressWarnings("ArrayRecordComponent") // Sources are never compared.
  private record Source(String argument, long @Nullable [] shape) {
    @Override
    public String toString() {
      return shape == null ? "the argument " + argument : argument + " " + Arrays.toString(shape);
    }
  }

  private record Binding(long size, Source source) {}

  private final OperatorDefinition operator;
  private final @Nullable Object[] arguments;
  private final Map<String, Binding> sizes = new HashMap<>();
  private final List<long[]> results = new ArrayList<>();
  private long[] leading = {};
  private @Nullable Source leadingSource;

  private CallShapes(OperatorDefinition operator, @Nullable Object[] arguments) {
    this.operator = operator;
    this.arguments = arguments;
  }

  /** Refuses arguments that do not have the declared shapes, or that give a result no valid one. */
  public static CallShapes check(OperatorDefinition operator, @Nullable Object[] arguments) {
    return check(operator, operator.shapes(), arguments);
  }

  /** Does the same for other shapes than the operator's own, such as a pattern's. */
  public static CallShapes check(
      OperatorDefinition operator, DeclaredShapes shapes, @Nullable Object[] arguments) {
    CallShapes call = new CallShapes(operator, arguments);
    List<String> names = operator.binder().names();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Long size) {
        call.sizes.put(names.get(i), new Binding(size, new Source(names.get(i), null)));
      }
    }
    shapes.arguments().forEach(call::checkArgument);
    shapes.results().forEach(result -> call.results.add(call.evaluate(result)));
    return call;
  }

  /** Returns the shape of a result, with -1 for each size that depends on the data. */
  public long[] resultShape(int index) {
    return results.get(index);
  }

  public DType resultDtype(int index) {
    DType declared = declaredDtype(operator.shapes().results().get(index));
    return declared != null ? declared : promoted();
  }

  private void checkArgument(String name, ShapePattern pattern) {
    Object value = arguments[operator.binder().position(name)];
    if (value instanceof Tensor tensor) {
      checkTensor(name, tensor, pattern);
    } else if (value instanceof List<?> list) {
      for (int i = 0; i < list.size(); i++) {
        if (list.get(i) instanceof Tensor tensor) {
          checkTensor(name + "[" + i + "]", tensor, pattern);
        }
      }
    }
  }

  private void checkTensor(String name, Tensor tensor, ShapePattern pattern) {
    // A trace must not take this for a read of the sizes: the check is made again in each run.
    long[] shape = TensorAccess.state(tensor).shape;
    Source source = new Source(name, shape);
    int count = pattern.sizes().size();
    int first = shape.length - count;
    if (first < 0 || (first > 0 && !pattern.hasLeading())) {
      throw mismatch(
          source,
          "[%s] has %s%s dimension%s"
              .formatted(
                  new ShapePattern("", pattern.hasLeading(), pattern.sizes()),
                  pattern.hasLeading() ? "at least " : "",
                  count,
                  count == 1 ? "" : "s"));
    }
    if (pattern.hasLeading()) {
      bindLeading(Arrays.copyOf(shape, first), source);
    }
    for (int i = 0; i < count; i++) {
      bind(pattern.sizes().get(i), first + i, shape[first + i], source);
    }
    DType dtype = declaredDtype(pattern);
    if (dtype != null && dtype != tensor.dtype()) {
      String origin = ShapeRules.isDtype(pattern.dtype()) ? "" : ", from " + pattern.dtype();
      throw refusal("%s is %s, but must be %s%s".formatted(name, tensor.dtype(), dtype, origin));
    }
  }

  private void bindLeading(long[] own, Source source) {
    if (leadingSource == null) {
      leading = own;
      leadingSource = source;
    } else if (!Arrays.equals(leading, own)) {
      throw mismatch(
          source, "... is %s, from %s".formatted(Arrays.toString(leading), leadingSource));
    }
  }

  private void bind(Size wanted, int dim, long size, Source source) {
    if (wanted instanceof Size.Fixed fixed && fixed.value() != size) {
      throw mismatch(source, "its dimension %s must have size %s".formatted(dim, fixed));
    } else if (wanted instanceof Size.Named named) {
      Binding known = sizes.putIfAbsent(named.name(), new Binding(size, source));
      if (known != null && known.size() != size) {
        throw mismatch(source, "%s is %s, from %s".formatted(named, known.size(), known.source()));
      }
    }
  }

  private long[] evaluate(ShapePattern result) {
    int first = result.hasLeading() ? leading.length : 0;
    long[] shape = Arrays.copyOf(leading, first + result.sizes().size());
    for (int dim = first; dim < shape.length; dim++) {
      Size size = result.sizes().get(dim - first);
      shape[dim] = size.isKnown() ? evaluate(size) : -1;
    }
    return shape;
  }

  private long evaluate(Size size) {
    try {
      long value = size.evaluate(this::sizeOf);
      if (value < 0) {
        throw badResult(size, "would be " + value);
      }
      return value;
    } catch (ArithmeticException e) {
      throw badResult(size, "overflows or divides by zero");
    }
  }

  private long sizeOf(String name) {
    return requireNonNull(sizes.get(name)).size();
  }

  /** Returns null if none is declared, or if it is that of an argument which is absent. */
  private @Nullable DType declaredDtype(ShapePattern pattern) {
    String name = pattern.dtype();
    if (name.isEmpty()) {
      return null;
    } else if (ShapeRules.isDtype(name)) {
      return DType.valueOf(name.toUpperCase(Locale.ROOT));
    }
    Object given = arguments[operator.binder().position(name)];
    return given instanceof Tensor tensor ? tensor.dtype() : (DType) given;
  }

  /** Indices, and tensors with a declared dtype, count only if there are no others. */
  private DType promoted() {
    List<Tensor> data = new ArrayList<>();
    List<Tensor> others = new ArrayList<>();
    for (int i : operator.positions().tensors()) {
      Argument argument = operator.schema().arguments().get(i);
      ShapePattern pattern = operator.shapes().arguments().get(argument.name());
      boolean isData =
          !operator.positions().isIndex(i) && (pattern == null || pattern.dtype().isEmpty());
      if (!argument.isOut()) {
        Tensors.collect(arguments[i], isData ? data : others);
      }
    }
    return !data.isEmpty()
        ? Promotion.of(data)
        : others.isEmpty() ? DType.FLOAT32 : Promotion.of(others);
  }

  private IllegalArgumentException badResult(Size size, String fault) {
    String values =
        size.leaves()
            .filter(Size.Named.class::isInstance)
            .distinct()
            .map(name -> name + " is " + sizeOf(name.toString()))
            .collect(Collectors.joining(" and "));
    return refusal(
        "the result's size %s %s%s"
            .formatted(size, fault, values.isEmpty() ? "" : ", since " + values));
  }

  private IllegalArgumentException mismatch(Source source, String rule) {
    return refusal(
        "%s has shape %s, but %s"
            .formatted(source.argument(), Arrays.toString(source.shape()), rule));
  }

  private IllegalArgumentException refusal(String fault) {
    return Refusals.of(operator.name() + ": " + fault);
  }
}
