package dev.opsmith.program.compile;

import dev.opsmith.Call;
import dev.opsmith.Device;
import dev.opsmith.Interceptor;
import dev.opsmith.Layout;
import dev.opsmith.Scope;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.binding.Conversions;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.program.graph.Selectors;
import dev.opsmith.schema.Type;
import dev.opsmith.state.MetaStorage;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes down, as steps, the calls that some code makes on Meta tensors. */
final class Recording implements Interceptor {
  private final Predicate<OperatorDefinition> opens;
  private final IdentityHashMap<TensorState, Value> values = new IdentityHashMap<>();
  private final IdentityHashMap<Storage, Value> roots = new IdentityHashMap<>();
  final List<Step> steps = new ArrayList<>();

  /**
   * Takes the composites whose bodies are to be written down in their place, where that is
   * possible.
   */
  Recording(Predicate<OperatorDefinition> opens) {
    this.opens = opens;
  }

  /** Runs some code while its calls are written down. */
  @Nullable Object run(Supplier<@Nullable Object> code) {
    Scope scope = Interceptor.install(this);
    try (scope) {
      return code.get();
    }
  }

  /** Returns the Meta tensor that stands for an input. */
  Tensor tensorFor(Value input) {
    Tensor tensor = input.type.allocate(Device.META);
    values.put(TensorAccess.state(tensor), input);
    roots.put(tensor.storage(), input);
    return tensor;
  }

  /**
   * Returns an argument or a result with a value in the place of each tensor, and the CPU in that
   * of the Meta device.
   */
  @Nullable Object symbolFor(@Nullable Object object) {
    if (object instanceof List<?> list) {
      return list.stream().map(this::symbolFor).toList();
    } else if (object instanceof Tensor tensor
        && !(tensor.isNumber() && tensor.device().equals(Device.CPU))) {
      Value value = values.get(TensorAccess.state(tensor));
      require(
          value != null
              && tensor.getClass() == Tensor.class
              && value.type.equals(TensorType.of(tensor)),
          "it uses a tensor that no operator has made");
      return value;
    }
    return Device.META.equals(object) ? Device.CPU : Conversions.copyIfArray(object);
  }

  @Override
  public @Nullable Object intercept(Call given) {
    RegisteredOperator operator = (RegisteredOperator) given.operator();
    OperatorDefinition definition = operator.definition();
    if (given.tensors().stream().noneMatch(tensor -> tensor.device().equals(Device.META))
        && isInitializingAClass()) {
      return given.proceed();
    }
    require(Trust.mayType(definition), operator.name() + " is not tagged PURE");
    List<@Nullable Object> arguments = given.arguments().stream().map(this::symbolFor).toList();
    Call call = onMeta(given, definition);
    if (definition.tags().has(Tag.SHAPE_QUERY) || definition.tags().has(Tag.CHECKS_TYPES)) {
      return call.proceed();
    }
    if (opens.test(definition)) {
      Object result = tryBody(call);
      if (result != null) {
        return result;
      }
    }
    require(
        definition.schema().returns().stream()
            .allMatch(each -> each.type().kind() == Type.Kind.TENSOR),
        operator.name() + " returns a number");
    Object result = call.proceed();
    // A call that resizes its out argument changes that value's type.
    call.tensors().forEach(this::symbolFor);
    List<Value> results = call.tensorsIn(result).stream().map(this::define).toList();
    steps.add(
        new Step.Call(
            operator, arguments, results, isPure(definition, arguments), Step.Origin.NONE));
    return result;
  }

  /**
   * Returns null, and leaves no steps, for a body that writes, depends on a layout, or makes
   * tensors by other means.
   */
  private @Nullable Object tryBody(Call call) {
    int start = steps.size();
    try {
      Object result = call.decompose();
      for (Tensor tensor : call.tensorsIn(result)) {
        require(symbolFor(tensor) instanceof Value, "it returns a bare number");
      }
      for (Step step : steps.subList(start, steps.size())) {
        require(
            step instanceof Step.Call inner
                && inner.targets().isEmpty()
                && !inner.addressesStorage(),
            "it writes to a tensor, or depends on a layout");
      }
      require(result != null, "it returns nothing");
      return result;
    } catch (UnsupportedOperationException e) {
      steps.subList(start, steps.size()).clear();
      return null;
    }
  }

  private Value define(Tensor tensor) {
    require(
        tensor.getClass() == Tensor.class
            && tensor.storage() instanceof MetaStorage
            && !tensor.isNumber(),
        "a result is no plain tensor");
    Storage storage = tensor.storage();
    Value root = roots.getOrDefault(storage, roots.get((Storage) StorageAccess.twin(storage)));
    Value value = root == null ? Value.of(TensorType.of(tensor)) : root.view(TensorType.of(tensor));
    roots.putIfAbsent(storage, value.root);
    values.putIfAbsent(TensorAccess.state(tensor), value);
    return value;
  }

  /** The code may be the first to use a class, whose static tensors must be real ones. */
  private static boolean isInitializingAClass() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .takeWhile(
                        frame ->
                            !frame.getClassName().equals(Recording.class.getName())
                                || !frame.getMethodName().equals("run"))
                    .anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
  }

  private static Call onMeta(Call given, OperatorDefinition operator) {
    Call call = given;
    for (int i : operator.positions().selectors()) {
      Object selector = given.arguments().get(i);
      if (Selectors.meansCpu(operator.schema(), i, selector)) {
        call = call.with(operator.binder().names().get(i), Device.META);
      } else {
        require(
            selector == null || selector == Layout.STRIDED || selector.equals(Device.META),
            "it leaves the CPU's dense tensors");
      }
    }
    return call;
  }

  private static boolean isPure(OperatorDefinition operator, List<@Nullable Object> arguments) {
    if (operator.tags().has(Tag.PURE)) {
      return true;
    }
    Elementwise body = Elementwise.of(operator, arguments);
    return body != null && !body.mayThrow();
  }

  /** The Meta backend throws the same exception for what it cannot do. */
  private static void require(boolean condition, String obstacle) {
    if (!condition) {
      throw new UnsupportedOperationException(obstacle);
    }
  }
}
