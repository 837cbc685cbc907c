package dev.opsmith.inspect;

import dev.opsmith.Call;
import dev.opsmith.Device;
import dev.opsmith.Interceptor;
import dev.opsmith.Layout;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.Tag;
import dev.opsmith.kernel.Elements;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.Tensors;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An interceptor that finds the first operator to produce a NaN.
 *
 * <pre>{@code
 * try (var scope = Interceptor.install(new NanDetector())) { ... }
 * }</pre>
 *
 * <p>If an operator's result contains a NaN and none of the tensors that it read did, the call
 * throws an {@link ArithmeticException} that names the operator.
 */
public final class NanDetector implements Interceptor {
  /** Creates a detector. It has no state. */
  public NanDetector() {}

  @Override
  public @Nullable Object intercept(Call call) {
    Schema schema = call.operator().schema();
    // What a call writes to may have a NaN before and another after.
    boolean hadNan = tensors(call, argument -> !argument.isOut()).anyMatch(NanDetector::hasNan);
    Object result = call.proceed();
    Stream<Tensor> made =
        Stream.concat(
            call.tensorsIn(result).stream(),
            tensors(
                call,
                argument ->
                    argument.type().isMutable()
                        || call.operator().tags(argument.name()).contains(ArgumentTag.WRITTEN)));
    if (!hadNan
        && !call.operator().tags().contains(Tag.UNINITIALIZED_RESULT)
        && made.anyMatch(NanDetector::hasNan)) {
      throw new ArithmeticException(schema.name() + " made a NaN, in the call " + call);
    }
    return result;
  }

  private static Stream<Tensor> tensors(Call call, Predicate<Argument> wanted) {
    return call.operator().schema().arguments().stream()
        .filter(argument -> argument.type().kind() == Type.Kind.TENSOR && wanted.test(argument))
        .flatMap(argument -> call.tensorsIn(call.argument(argument.name())).stream());
  }

  /** It calls no operator, which other interceptors would see. */
  private static boolean hasNan(Tensor tensor) {
    if (!tensor.dtype().realType().isFloatingPoint()
        || !tensor.hasStorage()
        || tensor.device().equals(Device.META)) {
      return false;
    }
    Tensor stored = tensor.layout() == Layout.STRIDED ? tensor : tensor.plain().values();
    Tensor real =
        stored.dtype().isComplex()
            ? Elements.parts(Tensors.of(TensorAccess.state(stored).copyTo(Device.CPU)))
            : stored;
    return Arrays.stream(real.toDoubleArray()).anyMatch(Double::isNaN);
  }
}
