package dev.opsmith.testing;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Tensor;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.schema.Alias;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tests that an operator behaves as its declaration says, by calling it on sample arguments.
 *
 * <pre>{@code
 * OpCheck.of("acme::pairwise").check();
 * OpCheck.of("acme::soft_clip").check(Map.of("self", Tensor.of(new float[] {1, -2, 3, 4}, 2, 2)));
 * }</pre>
 *
 * <p>Every call gets its own copies of the arguments, and any {@code Generator} is a freshly seeded
 * one. If any checks fail, {@code check} throws one {@link AssertionError} that lists them all, so
 * you do not need a test framework.
 */
public final class OpCheck {
  /** A property of an operator that {@link OpCheck} tests. Later releases may add more. */
  public enum Promise {
    /** The operator does not change arguments that are not declared mutable. */
    MUTATION,
    /** Results share storage with arguments, and with each other, only as declared. */
    ALIASING,
    /**
     * The out and in-place overloads that have the same arguments agree with the functional
     * overload.
     */
    VARIANTS,
    /**
     * Strided arguments give the same results as contiguous ones. A view operator may reject them
     * instead.
     */
    STRIDES,
    /**
     * Each gradient that the operator supports agrees with finite differences, except near points
     * where the function has a corner.
     */
    GRADIENTS,
    /** Arguments on another backend give the same results as they do on the CPU. */
    BACKEND,
    /**
     * A pointwise operator's hand-written vector methods agree with its scalar bodies. This is
     * tested only if the JVM has the Vector API.
     */
    VECTORS,
    /**
     * Results have the shapes and dtypes that {@code @Shape} declares, and that a Meta kernel
     * gives.
     */
    SHAPES,
    /**
     * The gradients of the gradients also agree with finite differences. If you skip {@link
     * #GRADIENTS}, this is skipped too.
     */
    SECOND_GRADIENTS
  }

  private static final int SAMPLES_FOR_EACH_DTYPE = 12;

  private final Operator operator;
  private final Set<Promise> skipped;

  private OpCheck(Operator operator, Set<Promise> skipped) {
    this.operator = operator;
    this.skipped = skipped;
  }

  /** Returns a check for the overload with this qualified name. */
  public static OpCheck of(String name) {
    return of(Operators.get(name));
  }

  /** Returns a check for an overload. */
  public static OpCheck of(Operator operator) {
    return new OpCheck(operator, Set.of());
  }

  /**
   * Returns a check that also skips these properties. Use it for those that do not apply, for
   * example to an operator that is random or is meant to read strides.
   */
  public OpCheck skipping(Promise... promises) {
    Set<Promise> more = new HashSet<>(skipped);
    Collections.addAll(more, promises);
    return new OpCheck(operator, more);
  }

  /**
   * Tests the operator on samples that are generated from its schema and its declared shapes. The
   * samples are the same in every run. They are float32 and float64, unless the operator rejects
   * both of those dtypes.
   *
   * @throws AssertionError if a check fails. The message shows the sample.
   * @throws IllegalArgumentException if the operator rejects every sample. Pass your own arguments
   *     to {@link #check(Map)} instead.
   */
  public void check() {
    List<Map<String, @Nullable Object>> samples = new ArrayList<>();
    String refusal = "";
    for (List<DType> dtypes :
        List.of(List.of(DType.FLOAT32), List.of(DType.FLOAT64), List.of(DType.values()))) {
      if (dtypes.size() == 1 || samples.isEmpty()) {
        SampleSearch search =
            new SampleSearch(
                (RegisteredOperator) Operators.get(operator.name()),
                operator.schema().arguments(),
                dtypes,
                /* isAwkward= */ false);
        samples.addAll(search.find(SAMPLES_FOR_EACH_DTYPE, List.of(), this::tryOut));
        refusal = refusal.isEmpty() ? search.firstRefusal() : refusal;
      }
    }
    if (samples.isEmpty()) {
      throw new IllegalArgumentException(
          operator.name()
              + " refused every generated sample; declare its shapes with @Shape, or pass arguments to check. The first refusal was: "
              + refusal);
    }
    for (Map<String, @Nullable Object> sample : samples) {
      try {
        check(sample);
      } catch (AssertionError e) {
        throw new AssertionError(e.getMessage() + "\n  on " + Values.describe(sample), e);
      }
    }
  }

  private void tryOut(Map<String, @Nullable Object> sample) {
    try {
      SampleCall.run(operator, sample, Values::duplicate);
    } catch (IllegalArgumentException | UnsupportedOperationException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new AssertionError(
          "%s\n  throws %s, in place of refusing or working\n  on %s"
              .formatted(operator.schema(), e, Values.describe(sample)),
          e);
    }
  }

  /**
   * Tests the operator on the given arguments, which are keyed by their names in the schema.
   *
   * @throws AssertionError if a check fails
   * @throws IllegalArgumentException if the operator rejects the arguments as you passed them
   */
  public void check(Map<String, ? extends @Nullable Object> arguments) {
    Report report = new Report();
    SampleCall call = SampleCall.run(operator, arguments, Values::duplicate);
    checkCall(call, arguments, report);
    if (!skipped.contains(Promise.STRIDES)) {
      checkStrides(arguments, report);
    }
    checkBackend(call, arguments, report);
    if (!skipped.contains(Promise.SHAPES)) {
      ShapeCheck.faults(call, arguments)
          .forEach(fault -> report.expect(false, Promise.SHAPES, operator, fault));
    }
    if (!skipped.contains(Promise.GRADIENTS) && operator.isDifferentiable()) {
      GradientCheck.Faults faults =
          GradientCheck.faults(operator, arguments, !skipped.contains(Promise.SECOND_GRADIENTS));
      faults
          .firstOrder()
          .forEach(fault -> report.expect(false, Promise.GRADIENTS, operator, fault));
      faults
          .secondOrder()
          .forEach(fault -> report.expect(false, Promise.SECOND_GRADIENTS, operator, fault));
    }
    if (!skipped.contains(Promise.VECTORS)) {
      TwinCheck.faults(operator, arguments)
          .forEach(fault -> report.expect(false, Promise.VECTORS, operator, fault));
    }
    if (!skipped.contains(Promise.VARIANTS) && call.written().isEmpty()) {
      Operators.all().forEach(other -> checkVariant(other, call, arguments, report));
    }
    if (!report.faults.isEmpty()) {
      throw new AssertionError(operator.schema() + "\n  " + String.join("\n  ", report.faults));
    }
  }

  private final class Report {
    final List<String> faults = new ArrayList<>();

    void expect(boolean holds, Promise promise, Operator culprit, String fault) {
      if (!holds && !skipped.contains(promise)) {
        faults.add(promise + ": " + culprit.name() + " " + fault);
      }
    }
  }

  private static void checkCall(
      SampleCall call, Map<String, ? extends @Nullable Object> given, Report report) {
    Schema schema = call.operator().schema();
    for (Argument argument : schema.arguments()) {
      if (!SampleCall.writes(call.operator(), argument)
          && argument.type().kind() != Type.Kind.GENERATOR) {
        Object before =
            Values.map(given.get(argument.name()), each -> Values.wholeStorage(Values.onCpu(each)));
        Object after =
            Values.map(
                call.arguments().get(argument.name()),
                each -> Values.wholeStorage(Values.onCpu(each)));
        report.expect(
            Values.agree(before, after, true),
            Promise.MUTATION,
            call.operator(),
            "changed '" + argument.name() + "', which is not declared mutable");
      }
    }
    for (int i = 0; i < schema.returns().size(); i++) {
      checkAliases(call, i, report);
    }
  }

  private static void checkAliases(SampleCall call, int index, Report report) {
    Schema schema = call.operator().schema();
    Type type = schema.returns().get(index).type();
    Object result = call.returns().get(index);
    for (Argument argument : schema.arguments()) {
      Object value = call.arguments().get(argument.name());
      boolean isDeclared = shareSet(type, argument.type());
      report.expect(
          isDeclared || !shareStorage(result, value),
          Promise.ALIASING,
          call.operator(),
          "returns a view of '" + argument.name() + "', which its schema does not declare");
      boolean isItself = Tensors.in(result).equals(Tensors.in(value));
      report.expect(
          !(isDeclared && type.isMutable()) || isItself,
          Promise.ALIASING,
          call.operator(),
          "does not return the '" + argument.name() + "' that it was given");
    }
    for (int other = 0; other < index; other++) {
      boolean isDeclared = shareSet(type, schema.returns().get(other).type());
      report.expect(
          isDeclared || !shareStorage(result, call.returns().get(other)),
          Promise.ALIASING,
          call.operator(),
          "has results " + other + " and " + index + " in one storage");
    }
  }

  private void checkBackend(
      SampleCall call, Map<String, ? extends @Nullable Object> arguments, Report report) {
    Map<String, @Nullable Object> onCpu = new LinkedHashMap<>();
    arguments.forEach(
        (name, value) ->
            onCpu.put(
                name, value instanceof Device ? Device.CPU : Values.map(value, Values::onCpu)));
    boolean isElsewhere =
        arguments.values().stream()
            .anyMatch(
                value ->
                    (value instanceof Device device && !device.equals(Device.CPU))
                        || Tensors.in(value).stream()
                            .anyMatch(each -> !(each.storage().backend() instanceof Cpu)));
    if (isElsewhere && !skipped.contains(Promise.BACKEND)) {
      SampleCall expected;
      try {
        expected = SampleCall.run(operator, onCpu, Values::duplicate);
      } catch (IllegalArgumentException | UnsupportedOperationException e) {
        // Some calls are only meant for a tensor of another layout.
        boolean isStrided =
            arguments.values().stream()
                .flatMap(value -> Tensors.in(value).stream())
                .allMatch(each -> each.layout() == Layout.STRIDED);
        report.expect(
            !isStrided, Promise.BACKEND, operator, "takes what the CPU refuses: " + e.getMessage());
        return;
      }
      report.expect(
          expected.agreesWith(call),
          Promise.BACKEND,
          operator,
          "gives " + call.returns() + ", and on the CPU " + expected.returns());
    }
  }

  private void checkStrides(Map<String, ? extends @Nullable Object> arguments, Report report) {
    SampleCall packed = SampleCall.run(operator, arguments, Values::pack);
    try {
      SampleCall strided = SampleCall.run(operator, arguments, Values::scatter);
      boolean agree = packed.agreesWith(strided);
      report.expect(
          agree,
          Promise.STRIDES,
          operator,
          "gives %s for strided arguments, and %s for contiguous ones"
              .formatted(strided.returns(), packed.returns()));
    } catch (RuntimeException e) {
      boolean isView =
          operator.schema().returns().stream()
              .anyMatch(each -> each.type().alias().isPresent() && !each.type().isMutable());
      report.expect(
          isView && e instanceof IllegalArgumentException,
          Promise.STRIDES,
          operator,
          "fails on strided arguments: " + e);
    }
  }

  private void checkVariant(
      Operator variant,
      SampleCall functional,
      Map<String, ? extends @Nullable Object> arguments,
      Report report) {
    Schema schema = variant.schema();
    if (!OperatorVariants.isFormOf(schema, operator.schema())) {
      return;
    }
    List<Argument> outs = schema.arguments().stream().filter(Argument::isOut).toList();
    boolean isInPlace = outs.isEmpty();
    if (isInPlace) {
      // A result of another shape or dtype has no in-place form.
      if (arguments.get(schema.arguments().get(0).name()) instanceof Tensor self
          && functional.returns().get(0) instanceof Tensor result
          && self.dtype() == result.dtype()
          && Arrays.equals(self.shape(), result.shape())) {
        Map<String, @Nullable Object> own = new LinkedHashMap<>(arguments);
        own.put(schema.arguments().get(0).name(), Values.onItsDevice(self, Values::scatter));
        compare(variant, own, functional, report);
      }
      return;
    }
    // An out that is to be resized, and a strided one with something in it already.
    List<UnaryOperator<Tensor>> targets =
        List.of(
            result -> Tensor.zeros(result.dtype(), 0), result -> Values.scatter(result).fill_(1));
    for (UnaryOperator<Tensor> target : targets) {
      Map<String, @Nullable Object> own = new LinkedHashMap<>(arguments);
      for (int i = 0; i < outs.size(); i++) {
        own.put(
            outs.get(i).name(),
            Values.map(functional.returns().get(i), result -> Values.onItsDevice(result, target)));
      }
      compare(variant, own, functional, report);
    }
  }

  private static void compare(
      Operator variant,
      Map<String, @Nullable Object> arguments,
      SampleCall functional,
      Report report) {
    try {
      SampleCall call = SampleCall.run(variant, arguments, Values::duplicate);
      checkCall(call, arguments, report);
      report.expect(
          Values.agree(functional.returns(), call.written(), false),
          Promise.VARIANTS,
          variant,
          "writes " + call.written() + " in place of " + functional.returns());
    } catch (UnsupportedOperationException noKernelOnThisBackend) {
      return;
    } catch (RuntimeException e) {
      report.expect(false, Promise.VARIANTS, variant, "fails: " + e);
    }
  }

  private static boolean shareSet(Type a, Type b) {
    return !Collections.disjoint(
        a.alias().map(Alias::sets).orElse(List.of()), b.alias().map(Alias::sets).orElse(List.of()));
  }

  private static boolean shareStorage(@Nullable Object a, @Nullable Object b) {
    return Tensors.in(a).stream()
        .anyMatch(
            first ->
                Tensors.in(b).stream().anyMatch(second -> Values.shareElements(first, second)));
  }
}
