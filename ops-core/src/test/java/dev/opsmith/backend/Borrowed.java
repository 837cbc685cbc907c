package dev.opsmith.backend;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Backend;
import dev.opsmith.Call;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import dev.opsmith.conformance.Case;
import dev.opsmith.conformance.Cases;
import dev.opsmith.conformance.Results;
import dev.opsmith.io.Npy;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.library.Backends;
import dev.opsmith.program.Models;
import dev.opsmith.program.Program;
import dev.opsmith.schema.Argument;
import dev.opsmith.testing.BackendCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The CPU's arithmetic, for a generated backend that has none of its own. */
public final class Borrowed {
  private Borrowed() {}

  /** Runs the recorded cases of some overloads, with their gradients. */
  public static void verifyEveryCase(Device device, Predicate<String> isWanted) {
    boolean hasEveryDtype =
        Stream.of(DType.values()).allMatch(Backends.of("test", device, Layout.STRIDED)::supports);
    Cases.checkEach(
        Cases.all().stream()
            .filter(
                each ->
                    (hasEveryDtype || !each.hasOptionalDtype())
                        && isWanted.test(each.operator().name())),
        each -> each.on(device).verify());
  }

  /** A recorded case makes the check cover an operator that has a portable kernel too. */
  public static void checkOwnAndPortableKernels(Device device) {
    BackendCheck check = BackendCheck.of(device);
    for (Case each : portableCases()) {
      check = check.withSample(each.operator().name(), each.arguments());
    }
    check.check();
  }

  public static void checkInterceptorsSeeNoInnerCalls(Device device) {
    Cases.checkEach(
        portableCases().stream(),
        each -> {
          Map<String, Object> arguments = each.on(device).arguments();
          arguments.replaceAll(
              (name, value) -> value instanceof Tensor tensor ? new Watched(tensor) : value);
          Watched.SEEN.clear();
          each.operator().callNamed(arguments);
          assertThat(Watched.SEEN).containsExactly(each.operator().name());
        });
  }

  /** Runs a model with its weights and its input on a device, and on the CPU. */
  public static void checkModel(Device device, Path model, Path input) throws IOException {
    Tensor given = Npy.read(input);
    Program program = Program.load(model);
    Tensor result = program.to(device).run(given).get(0);
    assertThat(result.device()).isEqualTo(device);
    Models.assertClose(result, program.run(given).get(0));
  }

  private static Collection<Case> portableCases() {
    return Cases.own().stream()
        .filter(
            each -> !each.isRefused() && !each.hasOptionalDtype() && !each.operator().isComposite())
        .filter(
            each ->
                each.operator().kernels().stream()
                    .anyMatch(kernel -> kernel.backend().equals(Backend.class.getName())))
        .collect(
            Collectors.toMap(
                each -> each.operator().name(),
                each -> each,
                (first, later) -> first,
                TreeMap::new))
        .values();
  }

  static final class Watched extends Tensor {
    static final List<String> SEEN = new ArrayList<>();

    Watched(Tensor base) {
      super(base);
    }

    @Intercept
    static Object record(Call call) {
      SEEN.add(call.operator().name());
      return call.proceed();
    }
  }

  public static Object run(String name, Device device, Object... values) {
    Operator operator = Operators.get(name);
    List<Argument> arguments = operator.schema().arguments();
    Map<String, Object> onCpu = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      onCpu.put(arguments.get(i).name(), moved(values[i], Device.CPU));
    }
    Object result = operator.callNamed(onCpu);
    for (int i = 0; i < values.length; i++) {
      if (arguments.get(i).type().isMutable()) {
        return writeBack((Tensor) result, (Tensor) values[i]);
      }
    }
    return moved(result, device);
  }

  private static Tensor writeBack(Tensor written, Tensor target) {
    if (target.numel() == 0) {
      Outputs.prepare("borrowed", target, target.dtype(), written.shape());
    }
    if (target.numel() > 0) {
      target.storage().copyFromCpu(0, written.storage());
    }
    return target;
  }

  private static Object moved(Object value, Device device) {
    if (value instanceof Tensor tensor) {
      return tensor.isNumber()
          ? Tensor.number(tensor.item())
          : Tensor.over(
              tensor.storage().copyTo(device, 0, tensor.storage().size()),
              tensor.storageOffset(),
              tensor.shape(),
              tensor.strides());
    } else if (value instanceof List<?> list) {
      return list.stream().map(each -> moved(each, device)).toList();
    } else if (value instanceof Record) {
      Object[] parts = Results.returns(value).stream().map(each -> moved(each, device)).toArray();
      try {
        return value.getClass().getConstructors()[0].newInstance(parts);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(value.getClass().getName(), e);
      }
    }
    return value instanceof Device ? device : value;
  }
}
