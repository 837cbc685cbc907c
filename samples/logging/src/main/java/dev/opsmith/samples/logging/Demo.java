package dev.opsmith.samples.logging;

import dev.opsmith.Generator;
import dev.opsmith.Interceptor;
import dev.opsmith.Ops;
import dev.opsmith.Parameter;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.inspect.NanDetector;
import dev.opsmith.inspect.Profiler;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Runs a two-layer model under a logger, a profiler and a detector of NaNs. */
@SuppressWarnings("try") // The scopes are there to be closed.
public final class Demo {
  private final Tensor hidden = new Parameter(Ops.randn(new long[] {16, 8}, Generator.seeded(1)));
  private final Tensor output = new Parameter(Ops.randn(new long[] {3, 16}, Generator.seeded(2)));

  Demo() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) {
    Demo model = new Demo();
    Tensor input = Ops.ones(4, 8);
    model.log(input, System.out::println);

    Profiler profiler = new Profiler();
    try (Scope checking = Interceptor.install(new NanDetector());
        Scope timing = Interceptor.install(profiler)) {
      model.predict(input);
    }
    System.out.println(profiler);
  }

  Tensor predict(Tensor input) {
    return Ops.linear(Ops.linear(input, hidden).relu(), output).softmax(-1);
  }

  Tensor log(Tensor input, Consumer<String> lines) {
    Interceptor logger =
        call -> {
          Object result = call.proceed();
          lines.accept(
              call
                  + " -> "
                  + call.tensorsIn(result).stream()
                      .map(each -> Arrays.toString(each.shape()))
                      .collect(Collectors.joining(", ")));
          return result;
        };
    try (Scope scope = Interceptor.install(logger)) {
      return predict(input);
    }
  }
}
