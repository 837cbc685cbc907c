package dev.opsmith.testing;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Operator;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.notation.DeclaredShapes;
import dev.opsmith.notation.ShapePattern;
import dev.opsmith.notation.ShapeRules;
import dev.opsmith.notation.Size;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds calls that an operator accepts, knowing only its schema and its declared shapes. It guesses
 * until one is accepted, and then varies the accepted ones. The same calls are found every time.
 */
final class SampleSearch {
  private static final int MOST_GUESSES = 40_000;
  private static final int MOST_TO_MULTIPLY = 200;
  private static final int TRIES_IN_A_ROUND = 4;
  private static final Pattern QUOTED = Pattern.compile("\"([\\w-]+)\"");

  /** Makes a call, and throws {@link IllegalArgumentException} if it is not to be a sample. */
  interface Judge {
    void accept(Map<String, @Nullable Object> arguments);
  }

  private final Operator operator;
  private final List<Argument> parameters;
  private final DeclaredShapes shapes;
  private final List<DType> dtypes;
  private final Random random;
  private final SampleTensors tensors;
  private final List<String> words = new ArrayList<>(List.of("a"));
  private @Nullable IllegalArgumentException firstRefusal;

  // The arguments of one guess tend to agree on these.
  private final Map<String, Long> namedSizes = new HashMap<>();
  private long[] usualShape = {};
  private long[] leading = {};
  private DType usualDtype = DType.FLOAT32;

  /** Takes the parameters to give values to, and the dtypes that data may have. */
  SampleSearch(
      RegisteredOperator operator,
      List<Argument> parameters,
      List<DType> dtypes,
      boolean isAwkward) {
    this.operator = operator;
    this.parameters = parameters;
    this.shapes = operator.definition().shapes();
    this.dtypes = dtypes;
    this.random = new Random(operator.name().hashCode());
    this.tensors = new SampleTensors(random, isAwkward);
  }

  /** Returns the given calls, which are known to be good, and up to this many more. */
  List<Map<String, @Nullable Object>> find(
      int count, List<Map<String, @Nullable Object>> given, Judge judge) {
    SamplePool pool = new SamplePool();
    given.forEach(pool::add);
    for (int i = 0; pool.calls().isEmpty() && i < MOST_GUESSES; i++) {
      offer(guess(), judge, pool);
    }
    // Each round admits twice as many calls with any one trait, so the rare traits come first.
    for (int quota = 1; quota < 2 * count; quota *= 2) {
      for (int i = 0;
          !pool.calls().isEmpty()
              && pool.calls().size() < given.size() + count
              && i < count * TRIES_IN_A_ROUND;
          i++) {
        Map<String, @Nullable Object> call = oneIn(4) ? guess() : varied(pool.pick(random));
        call = oneIn(3) ? varied(call) : call;
        if (pool.wants(call, quota)) {
          offer(call, judge, pool);
        }
      }
    }
    return pool.calls();
  }

  /** Returns the refusal of the first guess, for saying why there are no samples. */
  String firstRefusal() {
    return firstRefusal == null ? "" : String.valueOf(firstRefusal.getMessage());
  }

  private void offer(Map<String, @Nullable Object> call, Judge judge, SamplePool found) {
    try {
      judge.accept(call);
      found.add(call);
    } catch (IllegalArgumentException e) {
      firstRefusal = firstRefusal == null ? e : firstRefusal;
      // A schema does not say which strings an operator takes, but its refusal of another often
      // does.
      QUOTED
          .matcher(String.valueOf(e.getMessage()))
          .results()
          .map(each -> each.group(1))
          .filter(word -> !words.contains(word))
          .forEach(words::add);
    }
  }

  private Map<String, @Nullable Object> guess() {
    namedSizes.clear();
    usualDtype = any(dtypes);
    leading = LongStream.generate(tensors::size).limit(random.nextInt(3)).toArray();
    long side = tensors.size();
    usualShape =
        LongStream.generate(oneIn(2) ? () -> side : tensors::size)
            .limit(any(List.of(0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5)))
            .toArray();
    Map<String, @Nullable Object> call = new LinkedHashMap<>();
    for (Argument parameter : parameters) {
      if (parameter.defaultValue().isEmpty() || isNamedSize(parameter) || oneIn(3)) {
        call.put(parameter.name(), value(parameter));
      }
    }
    return call;
  }

  private Map<String, @Nullable Object> varied(Map<String, @Nullable Object> known) {
    Map<String, @Nullable Object> call = new LinkedHashMap<>(known);
    List<Tensor> old =
        known.values().stream().flatMap(value -> Tensors.in(value).stream()).toList();
    if (!old.isEmpty()) {
      Tensor example = any(old);
      usualShape = example.shape();
      usualDtype = example.dtype();
    }
    DType from = usualDtype;
    long size = usualShape.length == 0 ? 1 : usualShape[random.nextInt(usualShape.length)];
    long other = tensors.size();
    switch (random.nextInt(9)) {
      case 4 -> multiply(call);
      case 0 -> {
        DType to = any(dtypes);
        call.replaceAll(
            (name, value) ->
                Values.map(
                    value, each -> each.dtype() == from ? tensors.of(to, each.shape()) : each));
      }
      case 1, 2 -> call.replaceAll((name, value) -> resized(value, size, other));
      case 3 ->
          call.replaceAll(
              (name, value) ->
                  Values.map(
                      value, each -> oneIn(2) ? tensors.of(each.dtype(), each.shape()) : each));
      default -> {
        if (!parameters.isEmpty()) {
          Argument parameter = any(parameters);
          call.put(parameter.name(), value(parameter));
        }
      }
    }
    return call;
  }

  /**
   * Sets an integer to a factor, and multiplies some sizes by it, since it may have to divide them.
   */
  private void multiply(Map<String, @Nullable Object> call) {
    long factor = 2L + random.nextInt(2);
    List<Argument> integers =
        parameters.stream().filter(each -> ShapeRules.isInteger(each.type())).toList();
    if (!integers.isEmpty()) {
      call.put(any(integers).name(), factor);
    }
    call.replaceAll(
        (name, value) ->
            Values.map(
                value,
                each -> {
                  long[] shape = each.shape();
                  if (shape.length == 0 || each.numel() > MOST_TO_MULTIPLY || oneIn(3)) {
                    return each;
                  }
                  shape[random.nextInt(oneIn(2) ? Math.min(2, shape.length) : shape.length)] *=
                      factor;
                  return tensors.of(each.dtype(), shape);
                }));
  }

  /**
   * Changes a size in some of the places where it occurs, since only some of them have to agree.
   */
  private @Nullable Object resized(@Nullable Object value, long from, long to) {
    LongUnaryOperator resize = size -> size == from && oneIn(2) ? to : size;
    if (value instanceof Long size) {
      return resize.applyAsLong(size);
    } else if (value instanceof long[] sizes) {
      return LongStream.of(sizes).map(resize).toArray();
    }
    return Values.map(
        value,
        each -> {
          long[] shape = LongStream.of(each.shape()).map(resize).toArray();
          return Arrays.equals(shape, each.shape()) ? each : tensors.of(each.dtype(), shape);
        });
  }

  private @Nullable Object value(Argument parameter) {
    Type type = parameter.type();
    if (isNamedSize(parameter)) {
      return namedSize(parameter.name());
    } else if (type.isOptional() && oneIn(2)) {
      return null;
    } else if (!type.isList()) {
      return element(parameter);
    } else if (type.kind() != Type.Kind.INT) {
      return Stream.generate(() -> type.isElementOptional() && oneIn(3) ? null : element(parameter))
          .limit(1 + random.nextInt(3))
          .toList();
    }
    return switch (random.nextInt(4)) {
      case 0 ->
          Arrays.copyOfRange(usualShape, random.nextInt(usualShape.length + 1), usualShape.length);
      case 1 -> LongStream.generate(this::integer).limit(random.nextInt(4)).toArray();
      default -> {
        long each = any(List.of(0L, 1L, 1L, 1L, 2L, 2L, 3L));
        yield LongStream.generate(() -> each).limit(1 + random.nextInt(2)).toArray();
      }
    };
  }

  private @Nullable Object element(Argument parameter) {
    return switch (parameter.type().kind()) {
      case TENSOR -> tensor(parameter);
      case INT -> integer();
      case FLOAT -> any(List.of(0.0, 1e-5, 0.25, 1.0, 2.5, -1.5));
      case BOOL -> random.nextBoolean();
      case SCALAR -> any(List.<Number>of(1L, 1L, 2L, 0L, -1L, 5L, 0.5, -1.5));
      case STRING -> any(words);
      case SCALAR_TYPE -> any(dtypes);
      case LAYOUT -> Layout.STRIDED;
      case MEMORY_FORMAT -> any(List.of(MemoryFormat.values()));
      case DEVICE -> Device.CPU;
      default -> null;
    };
  }

  private Tensor tensor(Argument parameter) {
    ShapePattern declared = shapes.arguments().get(parameter.name());
    DType dtype;
    if (declared != null && ShapeRules.isDtype(declared.dtype())) {
      dtype = DType.valueOf(declared.dtype().toUpperCase(Locale.ROOT));
    } else if (operator.tags(parameter.name()).contains(ArgumentTag.INDEX) || oneIn(10)) {
      dtype = any(List.of(DType.INT64, DType.INT64, DType.INT32, DType.BOOL));
    } else {
      dtype = usualDtype;
    }
    if (parameter.isOut() && oneIn(2)) {
      return Tensor.zeros(dtype, 0);
    } else if (declared != null) {
      LongStream own =
          declared.sizes().stream()
              .mapToLong(
                  size ->
                      size instanceof Size.Any ? tensors.size() : size.evaluate(this::namedSize));
      return tensors.of(
          dtype,
          LongStream.concat(
                  declared.hasLeading() ? LongStream.of(leading) : LongStream.empty(), own)
              .toArray());
    }
    if (usualShape.length > 1 && oneIn(parameter.type().isOptional() ? 2 : 8)) {
      return tensors.of(dtype, new long[] {usualShape[random.nextInt(usualShape.length)]});
    }
    int dropped = oneIn(3) ? random.nextInt(usualShape.length + 1) : 0;
    return tensors.of(dtype, Arrays.copyOfRange(usualShape, dropped, usualShape.length));
  }

  private boolean isNamedSize(Argument parameter) {
    return ShapeRules.isInteger(parameter.type())
        && shapes.arguments().values().stream()
            .anyMatch(shape -> shape.names().contains(parameter.name()));
  }

  private long namedSize(String name) {
    return namedSizes.computeIfAbsent(name, first -> tensors.size());
  }

  private long integer() {
    return any(List.of(0L, 0L, 1L, 1L, 1L, 2L, 3L, -1L, -2L));
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
