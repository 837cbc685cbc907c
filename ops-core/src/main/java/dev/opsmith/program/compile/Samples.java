package dev.opsmith.program.compile;

import dev.opsmith.DType;
import dev.opsmith.Scalar;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.notation.ShapePattern;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes up arguments that a pattern may accept, since it has to run before it can be compared with
 * a program.
 */
final class Samples {
  /** The length of every dimension. */
  static final long SIZE = 16;

  /**
   * A number that no pattern has by itself, and that serves as an epsilon, a scale or a
   * probability.
   */
  private static final double MARKER = 0.1732913;

  private Samples() {}

  static TensorType cube(DType dtype, int dims) {
    return TensorType.rowMajor(dtype, LongStream.generate(() -> SIZE).limit(dims).toArray());
  }

  /**
   * Returns the values of a parameter that may each lead to other calls. Each comes with the values
   * to try in its place if the pattern refuses it.
   *
   * @param like the type that most of the tensors are to have
   */
  static List<List<@Nullable Object>> variants(
      OperatorDefinition operator, int position, @Nullable ShapePattern declared, TensorType like) {
    Argument argument = operator.schema().arguments().get(position);
    Object fallback =
        argument.defaultValue().isPresent() ? operator.binder().defaultOf(position) : null;
    Type type = argument.type();
    List<List<@Nullable Object>> variants = new ArrayList<>();
    List<?> chosenAmong =
        type.isList()
            ? List.of()
            : type.kind() == Type.Kind.BOOL
                ? List.of(false, true)
                : type.kind() == Type.Kind.STRING
                    ? operator.constantsOf(argument.name())
                    : List.of();
    chosenAmong.forEach(choice -> variants.add(Collections.singletonList(choice)));
    if (variants.isEmpty()) {
      List<@Nullable Object> options =
          new ArrayList<>(
              type.kind() == Type.Kind.TENSOR
                  ? tensors(declared, like).stream().map(Value::of).toList()
                  : constants(argument, position, fallback, like));
      variants.add(options.isEmpty() ? Collections.singletonList(fallback) : options);
    }
    if (type.isOptional()) {
      variants.add(Collections.singletonList(null));
    }
    return variants;
  }

  /**
   * Returns the options to go through in turn. With many tensors there are too many combinations of
   * all types, so the made-up sizes first get those of two types, such as images and vectors.
   */
  static List<List<List<?>>> stages(List<List<?>> options, TensorType like) {
    List<List<List<?>>> stages = new ArrayList<>();
    int types = options.stream().filter(Samples::areTensors).mapToInt(List::size).max().orElse(1);
    for (int other = 1;
        other < types && like.equals(cube(like.dtype(), like.shape().length));
        other++) {
      int second = other;
      stages.add(
          options.stream()
              .<List<?>>map(
                  each ->
                      areTensors(each) && each.size() > second
                          ? List.of(each.get(0), each.get(second))
                          : each.subList(0, 1))
              .toList());
    }
    stages.add(options);
    return stages;
  }

  private static boolean areTensors(List<?> options) {
    return options.get(0) instanceof Value;
  }

  private static List<?> constants(
      Argument argument, int position, @Nullable Object fallback, TensorType like) {
    double marker = MARKER + position / 64.0;
    if (argument.type().isList()) {
      return fallback != null
          ? List.of(fallback)
          : argument.type().kind() == Type.Kind.INT
              ? Stream.of(1L, SIZE, -1L, 0L)
                  .map(
                      each ->
                          LongStream.generate(() -> each)
                              .limit(argument.type().length().orElse(1))
                              .toArray())
                  .toList()
              : List.of();
    }
    return switch (argument.type().kind()) {
      case FLOAT -> List.of(marker, 1 + marker);
      case SCALAR ->
          List.of(
              like.dtype().isFloatingPoint() ? Scalar.of(marker) : Scalar.of(3L + position),
              Scalar.of(1 + marker));
      case INT ->
          fallback != null
              ? List.of(fallback)
              : argument.name().startsWith("dim") ? List.of(-1L, -2L) : List.of(4L, 1L, -1L);
      case SCALAR_TYPE -> List.of(like.dtype());
      default -> List.of();
    };
  }

  private static List<TensorType> tensors(@Nullable ShapePattern declared, TensorType like) {
    long[] shape = like.shape();
    long last = shape.length == 0 ? 1 : shape[shape.length - 1];
    if (declared == null) {
      return List.of(
          like,
          TensorType.rowMajor(like.dtype(), last),
          TensorType.rowMajor(like.dtype(), last, last),
          TensorType.rowMajor(DType.BOOL, shape),
          TensorType.rowMajor(DType.INT64, shape),
          TensorType.rowMajor(DType.INT64, last));
    }
    DType dtype =
        Stream.of(DType.values())
            .filter(each -> each.toString().equals(declared.dtype()))
            .findFirst()
            .orElse(like.dtype());
    int leading = declared.hasLeading() ? Math.max(0, shape.length - declared.sizes().size()) : 0;
    LongStream sizes =
        declared.sizes().stream()
            .mapToLong(size -> size.isKnown() ? size.evaluate(name -> last) : last);
    return List.of(
        TensorType.rowMajor(
            dtype, LongStream.concat(LongStream.of(shape).limit(leading), sizes).toArray()));
  }
}
