package dev.opsmith.conformance;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Operator;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Makes up an operator's arguments. Those from its schema alone are mostly refused, so most calls
 * start from a recorded one, and change its sizes, dtypes and strides in ways that keep it whole.
 */
final class ArbitraryCalls {
  private static final long[] SIZES = {0, 1, 1, 2, 2, 3, 3, 4, 5};
  private static final long[] INTEGERS = {-3, -2, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 7};

  private final Operator operator;
  private final List<Case> recorded;
  private final Random random;
  private final Generator generator;
  private long[] usualShape = {};
  private DType usualDtype = DType.FLOAT32;

  ArbitraryCalls(Operator operator, List<Case> recorded, long seed) {
    this.operator = operator;
    this.recorded = recorded;
    this.random = new Random(seed * 1_000_003 + operator.name().hashCode());
    this.generator = Generator.seeded(random.nextLong());
  }

  Map<String, Object> next() {
    usualShape = shape();
    usualDtype = dtype();
    List<Argument> arguments = operator.schema().arguments();
    Map<String, Object> call = new LinkedHashMap<>();
    if (operator.name().startsWith("aten::sparse_coo_tensor")
        && !usualDtype.isComplex()
        && oneIn(2)) {
      Tensor sparse = tensor(usualDtype, usualShape).toSparse();
      return Map.of(
          "indices",
          laidOut(sparse.indices()),
          "values",
          laidOut(sparse.values()),
          "size",
          oneIn(4) ? shape() : usualShape);
    }
    if (recorded.isEmpty() || oneIn(4)) {
      arguments.stream()
          .filter(argument -> argument.defaultValue().isEmpty() || oneIn(2))
          .forEach(argument -> call.put(argument.name(), value(argument)));
      return call;
    }
    long oldSize = 1L + random.nextInt(4);
    long newSize = oneIn(3) ? oldSize : size();
    DType oldDtype = dtype();
    recorded
        .get(random.nextInt(recorded.size()))
        .arguments()
        .forEach(
            (name, value) ->
                call.put(name, varied(value, size -> size == oldSize ? newSize : size, oldDtype)));
    if (oneIn(3)) {
      Argument argument = arguments.get(random.nextInt(arguments.size()));
      call.put(argument.name(), value(argument));
    }
    return call;
  }

  private Object varied(Object value, LongUnaryOperator resize, DType oldDtype) {
    if (value instanceof List<?> list) {
      return list.stream().map(each -> varied(each, resize, oldDtype)).toList();
    } else if (value instanceof Tensor tensor) {
      long[] shape = LongStream.of(tensor.shape()).map(resize).toArray();
      DType dtype = tensor.dtype() == oldDtype ? usualDtype : tensor.dtype();
      if (tensor.numel() == 0) {
        return tensor(dtype, shape);
      }
      Tensor picks =
          Ops.arange(LongStream.of(shape).reduce(1, Math::multiplyExact)).remainder(tensor.numel());
      return laidOut(tensor.flatten().get(picks).view(shape).to(dtype));
    } else if (value instanceof Scalar number && number.dtype() == DType.INT64 && !oneIn(3)) {
      return resize.applyAsLong(number.longValue());
    }
    return value;
  }

  private Object value(Argument argument) {
    Type type = argument.type();
    if (argument.isOut() && !oneIn(4)) {
      return Tensor.zeros(usualDtype, 0);
    } else if (type.isOptional() && oneIn(3)) {
      return null;
    } else if (!type.isList()) {
      return value(type.kind());
    } else if (type.kind() == Type.Kind.INT && oneIn(3)) {
      return usualShape.clone();
    }
    return Stream.generate(() -> type.isElementOptional() && oneIn(3) ? null : value(type.kind()))
        .limit(random.nextInt(4))
        .toList();
  }

  private Object value(Type.Kind kind) {
    return switch (kind) {
      case TENSOR -> {
        Tensor tensor = tensor(oneIn(5) ? dtype() : usualDtype, oneIn(4) ? shape() : usualShape);
        yield !tensor.dtype().isComplex() && oneIn(operator.isSparse() ? 2 : 20)
            ? tensor.toSparse()
            : tensor;
      }
      case INT -> INTEGERS[random.nextInt(INTEGERS.length)];
      case FLOAT -> any(0.0, 1e-5, 0.25, 1.0, 2.5, -1.5);
      case BOOL -> random.nextBoolean();
      case SCALAR -> value(any(Type.Kind.INT, Type.Kind.FLOAT, Type.Kind.BOOL));
      case STRING ->
          any(
              "",
              "none",
              "tanh",
              "floor",
              "trunc",
              "constant",
              "reflect",
              "same",
              "ij",
              "...i->i...");
      case SCALAR_TYPE -> dtype();
      case LAYOUT -> any(Layout.values());
      case MEMORY_FORMAT -> any(MemoryFormat.values());
      case DEVICE -> Device.CPU;
      case GENERATOR -> generator;
      default -> throw new AssertionError(kind);
    };
  }

  private Tensor tensor(DType dtype, long[] shape) {
    // In sixty-fourths: that gives ties and zeros, and no divisor so small that steps pass for
    // slopes.
    Tensor values = Ops.randn(shape, generator, DType.FLOAT64).mul(96).round().div(64);
    return laidOut(
        (oneIn(2) ? values.abs() : values).to(dtype == DType.BOOL ? DType.INT64 : dtype).to(dtype));
  }

  /** At an offset, with its dimensions in any order and gaps between them; one may be stretched. */
  private Tensor laidOut(Tensor values) {
    if (oneIn(3)) {
      return values;
    }
    List<Integer> order = new ArrayList<>(IntStream.range(0, values.dim()).boxed().toList());
    Collections.shuffle(order, random);
    long[] strides = new long[values.dim()];
    long span = 1L + random.nextInt(2);
    for (int dim : order) {
      strides[dim] = span;
      span = span * Math.max(1, values.size(dim)) + random.nextInt(2);
    }
    Storage storage = Ops.ones(new long[] {span + 2}, values.dtype()).storage();
    int offset = random.nextInt(3);
    Tensor.over(storage, offset, values.shape(), strides).copy_(values);
    if (!order.isEmpty() && oneIn(8)) {
      strides[order.get(0)] = 0;
    }
    return Tensor.over(storage, offset, values.shape(), strides);
  }

  /**
   * Many calls need an int64 or a float32 beside the other tensors, so those come up more often.
   */
  private DType dtype() {
    return oneIn(3) ? any(DType.INT64, DType.FLOAT32) : any(DType.values());
  }

  private long[] shape() {
    return LongStream.generate(this::size).limit(any(0, 1, 1, 2, 2, 2, 3, 4, 5)).toArray();
  }

  private long size() {
    return SIZES[random.nextInt(SIZES.length)];
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  static String describe(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(each -> each.getKey() + "=" + describe(each.getValue()))
          .toList()
          .toString();
    } else if (value instanceof List<?> list) {
      return list.stream().map(ArbitraryCalls::describe).toList().toString();
    } else if (value instanceof Tensor tensor) {
      return tensor.layout()
          + " "
          + tensor.dtype()
          + describe(tensor.shape())
          + ":"
          + describe(tensor.strides());
    }
    return value instanceof long[] longs ? Arrays.toString(longs) : String.valueOf(value);
  }
}
