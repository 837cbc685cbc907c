package dev.opsmith.call;

import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.library.Backends;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An operator and its arguments, which are converted to the schema's types. The arguments are
 * examined once, when the call is made, and each stage of dispatch asks what was found. A call does
 * not change after that.
 */
public final class OperatorCall {
  private final CallableOperator operator;
  private final OperatorDefinition definition;
  private final @Nullable Object[] arguments;
  private final boolean isPlain;
  private final @Nullable ArgumentClasses classes;
  private final boolean isDecomposed;

  /** Made when first asked for, since the usual call has no use for it. */
  private @Nullable List<Tensor> tensors;

  private OperatorCall(
      CallableOperator operator,
      OperatorDefinition definition,
      @Nullable Object[] arguments,
      boolean isPlain,
      @Nullable ArgumentClasses classes,
      boolean isDecomposed) {
    this.operator = operator;
    this.definition = definition;
    this.arguments = arguments;
    this.isPlain = isPlain;
    this.classes = classes;
    this.isDecomposed = isDecomposed;
  }

  /** Examines the arguments, and keeps their array. */
  public static OperatorCall of(
      CallableOperator operator, OperatorDefinition definition, @Nullable Object[] arguments) {
    boolean isPlain = true;
    ArgumentClasses classes = null;
    for (int i : definition.positions().tensors()) {
      if (arguments[i] instanceof Tensor tensor) {
        isPlain &= TensorAccess.isPlain(tensor);
        classes = ArgumentClasses.with(classes, tensor, definition, i);
      } else if (arguments[i] != null) {
        for (Tensor tensor : Tensors.in(arguments[i])) {
          isPlain &= TensorAccess.isPlain(tensor);
          classes = ArgumentClasses.with(classes, tensor, definition, i);
        }
      }
    }
    for (int i : definition.positions().selectors()) {
      Object selector = arguments[i];
      isPlain &= selector == null || selector == Layout.STRIDED || Device.CPU.equals(selector);
    }
    return new OperatorCall(operator, definition, arguments, isPlain, classes, false);
  }

  /** Returns the operator as users see it. */
  public CallableOperator operator() {
    return operator;
  }

  public OperatorDefinition definition() {
    return definition;
  }

  public String name() {
    return definition.name();
  }

  /** Returns the arguments in the schema's order. The array is not to be changed. */
  public @Nullable Object[] arguments() {
    return arguments;
  }

  /** Returns whether the call is for the CPU and has no history, whatever the tensors' classes. */
  public boolean isPlain() {
    return isPlain;
  }

  /** Returns the subclasses among the arguments, or null if there are none. */
  public @Nullable ArgumentClasses classes() {
    return classes;
  }

  public boolean hasClassInterceptors() {
    return classes != null && classes.hasInterceptors();
  }

  /** Returns whether a composite's body is to run, so that interceptors see the calls inside. */
  public boolean isDecomposed() {
    return isDecomposed;
  }

  /** Returns the tensors among the arguments, also those in lists. */
  public List<Tensor> tensors() {
    if (tensors == null) {
      tensors = tensorsAt(definition.positions().tensors());
    }
    return tensors;
  }

  /** Returns the tensors that the call writes to. */
  public List<Tensor> targets() {
    int[] written = definition.positions().writtenBy(arguments);
    return written.length == 0 ? List.of() : tensorsAt(written);
  }

  /** Returns the same call with other arguments. */
  public OperatorCall withArguments(@Nullable Object[] others) {
    return of(operator, definition, others);
  }

  /** Returns the same call on Meta tensors with the same layouts. Bare numbers stay as they are. */
  public OperatorCall onMeta() {
    @Nullable Object[] moved =
        mapTensors(
            tensor -> {
              TensorState state = TensorAccess.state(tensor);
              Storage blank = Backends.META.allocate(tensor.dtype(), state.storage.size());
              return Tensors.of(
                  tensor.isNumber() ? state.copyTo(Device.CPU) : state.over(blank, state.offset));
            });
    for (int i : definition.positions().selectors()) {
      moved[i] = moved[i] instanceof Device ? Device.META : moved[i];
    }
    return withArguments(moved);
  }

  /** Returns the same call, {@link #isDecomposed} if the operator is a composite. */
  public OperatorCall decomposed() {
    return new OperatorCall(
        operator, definition, arguments, isPlain, classes, definition.isComposite());
  }

  /** Returns the same call on tensors whose class is {@code Tensor} itself. */
  public OperatorCall withoutClasses() {
    return copy(mapTensors(Tensor::plain), null);
  }

  /** Does that to the indices alone, whose classes must not reach a composite's results. */
  public OperatorCall withPlainIndices() {
    @Nullable Object[] mixed = mapTensors(tensor -> tensor.hasStorage() ? tensor.plain() : tensor);
    for (int i : definition.positions().tensors()) {
      mixed[i] = definition.positions().isIndex(i) ? mixed[i] : arguments[i];
    }
    return copy(mixed, classes);
  }

  /** Returns a new array of the arguments, with each tensor replaced. */
  @SuppressWarnings("ManualArrayCopy") // For so few elements, a loop is faster than clone.
  public @Nullable Object[] mapTensors(UnaryOperator<Tensor> replace) {
    @Nullable Object[] mapped = new Object[arguments.length];
    for (int i = 0; i < mapped.length; i++) {
      mapped[i] = arguments[i];
    }
    for (int i : definition.positions().tensors()) {
      mapped[i] =
          mapped[i] instanceof Tensor tensor
              ? replace.apply(tensor)
              : Tensors.map(mapped[i], replace);
    }
    return mapped;
  }

  private OperatorCall copy(@Nullable Object[] sameData, @Nullable ArgumentClasses theirClasses) {
    return new OperatorCall(operator, definition, sameData, isPlain, theirClasses, isDecomposed);
  }

  private List<Tensor> tensorsAt(int[] positions) {
    List<Tensor> found = new ArrayList<>();
    for (int i : positions) {
      Tensors.collect(arguments[i], found);
    }
    return Collections.unmodifiableList(found);
  }
}
