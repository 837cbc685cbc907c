package dev.opsmith.testing;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.library.Backends;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.schema.Argument;
import dev.opsmith.state.DrawDetector;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tests a backend by comparing the results of each of its kernels with the CPU's.
 *
 * <pre>{@code
 * BackendCheck.of(Device.of("gpu")).check();
 * }</pre>
 *
 * <p>The samples are generated from each schema, and are the same in every run. They cover the
 * dtypes that the backend supports, strided and empty tensors, and NaN, the infinities and the
 * smallest and largest integers. Only calls that the CPU accepts are used. For a random result,
 * only the dtype and the shape are compared.
 */
public final class BackendCheck {
  private static final int SAMPLES_FOR_EACH_KERNEL = 400;
  private static final int SHOWN_FOR_EACH_KERNEL = 3;

  private final Backend backend;
  private final Set<String> skipped;
  private final List<Sample> given;

  private record Sample(String operator, Map<String, @Nullable Object> arguments) {}

  private BackendCheck(Backend backend, Set<String> skipped, List<Sample> given) {
    this.backend = backend;
    this.skipped = skipped;
    this.given = given;
  }

  /**
   * Returns a check for the backend that has this device.
   *
   * @throws IllegalArgumentException for the CPU and Meta devices
   * @throws UnsupportedOperationException if no backend has the device
   */
  public static BackendCheck of(Device device) {
    if (device.equals(Device.CPU) || device.equals(Device.META)) {
      throw new IllegalArgumentException(
          "BackendCheck compares a backend's elements with the CPU's, so it cannot check "
              + device);
    }
    return new BackendCheck(
        Backends.of("BackendCheck", device, Layout.STRIDED), Set.of(), List.of());
  }

  /** Returns a check that also skips the kernels of the overloads with these qualified names. */
  public BackendCheck skipping(String... operators) {
    Set<String> more = new HashSet<>(skipped);
    Stream.of(operators).forEach(name -> more.add(Operators.get(name).name()));
    return new BackendCheck(backend, more, given);
  }

  /**
   * Returns a check that also tests this call, and variations of it. Use it for large tensors, or
   * for an operator whose valid arguments the check cannot guess. The backend does not need its own
   * kernel for the operator.
   *
   * @param arguments the arguments by their names in the schema, with the tensors on the CPU
   */
  public BackendCheck withSample(
      String operator, Map<String, ? extends @Nullable Object> arguments) {
    List<Sample> more = new ArrayList<>(given);
    more.add(new Sample(Operators.get(operator).name(), new LinkedHashMap<>(arguments)));
    return new BackendCheck(backend, skipped, more);
  }

  /**
   * Compares each of the backend's kernels with the CPU's.
   *
   * @throws AssertionError if any kernels differ or have no samples, in which case the message
   *     lists them, or if the backend has no kernels
   * @throws IllegalArgumentException if the CPU rejects a call that you passed to {@link
   *     #withSample}
   */
  public void check() {
    String name = backend.getClass().getSimpleName();
    List<String> faults = new ArrayList<>();
    int kernels = 0;
    for (Operator each : Operators.all()) {
      RegisteredOperator operator = (RegisteredOperator) each;
      ExtensionMethod kernel = operator.definition().kernelFor(backend.getClass());
      if ((kernel != null || !givenFor(operator).isEmpty()) && !skipped.contains(operator.name())) {
        kernels++;
        faultOf(operator, kernel).ifPresent(faults::add);
      }
    }
    if (kernels == 0) {
      throw new AssertionError(
          name + " has no kernels to check; was it compiled with the Opsmith processor?");
    } else if (!faults.isEmpty()) {
      throw new AssertionError(
          "%s of the %s kernels of %s failed\n%s"
              .formatted(faults.size(), kernels, name, String.join("\n", faults)));
    }
  }

  private Optional<String> faultOf(RegisteredOperator operator, @Nullable ExtensionMethod kernel) {
    // A kernel that is older than an argument runs only when that has its default value.
    List<Argument> parameters =
        operator.schema().arguments().stream()
            .filter(each -> kernel == null || kernel.names().contains(each.name()))
            .toList();
    SampleSearch search = new SampleSearch(operator, parameters, dtypes(), /* isAwkward= */ true);
    List<Map<String, @Nullable Object>> samples =
        search.find(
            SAMPLES_FOR_EACH_KERNEL,
            givenFor(operator),
            arguments -> requireSupported(operator, arguments));
    String heading =
        "  "
            + operator.name()
            + (kernel == null ? "" : " (%s:%s)".formatted(kernel.source(), kernel.line()));
    if (samples.isEmpty() && needsOtherDtypes(operator, parameters)) {
      return Optional.empty();
    } else if (samples.isEmpty()) {
      return Optional.of(
          heading
              + " has no samples; add one with withSample, or skip it. The first guess gave: "
              + search.firstRefusal());
    }
    List<String> differences =
        samples.stream()
            // The smallest samples that have elements are the easiest to follow.
            .sorted(
                Comparator.comparingLong(
                    sample -> elementsIn(sample) == 0 ? Long.MAX_VALUE : elementsIn(sample)))
            .flatMap(
                sample ->
                    differenceOn(operator, sample)
                        .map(
                            text ->
                                "\n    on "
                                    + Values.describe(sample)
                                    + "\n      "
                                    + text.replace("\n", "\n      "))
                        .stream())
            .toList();
    return differences.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "%s differs from the CPU on %s of %s samples:%s"
                .formatted(
                    heading,
                    differences.size(),
                    samples.size(),
                    differences.stream()
                        .distinct()
                        .limit(SHOWN_FOR_EACH_KERNEL)
                        .collect(Collectors.joining())));
  }

  private List<Map<String, @Nullable Object>> givenFor(Operator operator) {
    return given.stream()
        .filter(each -> each.operator().equals(operator.name()))
        .map(Sample::arguments)
        .toList();
  }

  /** Lists float32 several times, since it matters most. */
  private List<DType> dtypes() {
    return Stream.concat(Stream.of(DType.values()), Collections.nCopies(3, DType.FLOAT32).stream())
        .filter(backend::supports)
        .toList();
  }

  /** A kernel that needs a dtype which the backend does not support is never called. */
  private static boolean needsOtherDtypes(RegisteredOperator operator, List<Argument> parameters) {
    return !new SampleSearch(operator, parameters, List.of(DType.values()), /* isAwkward= */ false)
        .find(0, List.of(), arguments -> onCpu(operator, arguments))
        .isEmpty();
  }

  private static SampleCall onCpu(Operator operator, Map<String, @Nullable Object> arguments) {
    try {
      return SampleCall.run(operator, arguments, Values::duplicate);
    } catch (RuntimeException e) {
      // With no answer from the CPU, there is nothing to compare.
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private void requireSupported(Operator operator, Map<String, @Nullable Object> arguments) {
    SampleCall call = onCpu(operator, arguments);
    for (Tensor tensor : Tensors.in(List.of(new ArrayList<>(arguments.values()), call.returns()))) {
      Arguments.check(
          backend.supports(tensor.dtype()), "the backend does not support %s", tensor.dtype());
    }
  }

  private Optional<String> differenceOn(Operator operator, Map<String, @Nullable Object> sample) {
    SampleCall expected;
    boolean hasValues;
    try (DrawDetector draws = DrawDetector.open()) {
      expected = SampleCall.run(operator, sample, Values::duplicate);
      hasValues = !draws.hasDrawn() && !operator.tags().contains(Tag.UNINITIALIZED_RESULT);
    }
    try {
      SampleCall actual =
          SampleCall.run(
              operator,
              Values.on(backend.device(), operator, sample),
              (argument, tensor) -> tensor);
      return compare(expected, actual, hasValues);
    } catch (RuntimeException e) {
      return Optional.of("throws " + e);
    }
  }

  private Optional<String> compare(SampleCall expected, SampleCall actual, boolean hasValues) {
    if (!Tensors.in(actual.returns()).stream()
        .allMatch(each -> each.device().equals(backend.device()))) {
      return Optional.of("returns a tensor that is not on " + backend.device());
    }
    for (Argument argument : expected.operator().schema().arguments()) {
      Object wanted = expected.arguments().get(argument.name());
      Object found = actual.arguments().get(argument.name());
      // Whole storages show a write between the elements of a strided tensor too.
      if (!Tensors.in(wanted).isEmpty()
          && !SampleCall.writes(expected.operator(), argument)
          && !Values.agree(
              Values.map(wanted, Values::wholeStorage),
              Values.map(found, each -> Values.wholeStorage(Values.onCpu(each))),
              true)) {
        return Optional.of("changes '" + argument.name() + "'");
      }
    }
    List<@Nullable Object> wanted = expected.outcome();
    List<@Nullable Object> found = actual.outcome();
    boolean agree =
        hasValues ? Values.agree(wanted, found, false) : Values.haveSameTypes(wanted, found);
    return agree
        ? Optional.empty()
        : Optional.of("gives   " + Values.describe(found) + "\nand not " + Values.describe(wanted));
  }

  private static long elementsIn(Map<String, @Nullable Object> sample) {
    return sample.values().stream()
        .flatMap(value -> Tensors.in(value).stream())
        .mapToLong(Tensor::numel)
        .sum();
  }
}
