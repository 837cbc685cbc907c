package dev.opsmith.dispatch;

import static java.util.Objects.requireNonNull;

import dev.opsmith.KernelInfo;
import dev.opsmith.SparseCpu;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.Tag;
import dev.opsmith.call.CallableOperator;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.declaration.Deprecation;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.pointwise.CompiledBodies;
import dev.opsmith.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An operator that can be called. Every way in binds its arguments, and meets in the dispatcher.
 */
public final class RegisteredOperator implements CallableOperator {
  private final OperatorDefinition definition;

  /** Finds the one instance for a definition. */
  private final Function<OperatorDefinition, RegisteredOperator> others;

  RegisteredOperator(
      OperatorDefinition definition, Function<OperatorDefinition, RegisteredOperator> others) {
    this.others = others;
    this.definition = definition;
  }

  public OperatorDefinition definition() {
    return definition;
  }

  @Override
  public String name() {
    return definition.name();
  }

  @Override
  public Schema schema() {
    return definition.schema();
  }

  @Override
  public String summary() {
    return definition.summary();
  }

  @Override
  public Set<Tag> tags() {
    return definition.tags().own();
  }

  @Override
  public Set<ArgumentTag> tags(String argument) {
    definition.binder().position(argument); // Refuses a name that the schema lacks.
    return definition.tags().of(argument);
  }

  @Override
  public List<String> formerNames() {
    return definition.names().subList(1, definition.names().size());
  }

  @Override
  public boolean isDeprecated() {
    return definition.lifecycle().deprecation() != null;
  }

  @Override
  public String deprecatedSince() {
    Deprecation deprecation = definition.lifecycle().deprecation();
    return deprecation == null ? "" : deprecation.since();
  }

  @Override
  public boolean isForRemoval() {
    return definition.lifecycle().isForRemoval();
  }

  @Override
  public boolean isComposite() {
    return definition.isComposite();
  }

  @Override
  public boolean isSparse() {
    return definition.kernelFor(SparseCpu.class) != null;
  }

  @Override
  public boolean isDifferentiable() {
    boolean isOfComposite =
        definition.isDerived()
            ? requireNonNull(definition.derivableFrom()).isComposite()
            : isComposite();
    return (isOfComposite
            && !tags().contains(Tag.NON_DIFFERENTIABLE)
            && OperatorVariants.mapsTensors(schema()))
        || !definition.formulas().isEmpty()
        || hasDerivedGradient();
  }

  private boolean hasDerivedGradient() {
    String text = definition.expressions();
    return !text.isEmpty() && !CompiledBodies.of(text).bodies().differentiable().isEmpty();
  }

  @Override
  public List<KernelInfo> kernels() {
    return definition.kernels();
  }

  @Override
  public @Nullable Object call(@Nullable Object... positional) {
    // For call(null), Java passes no array rather than an array of one null.
    Object[] given = positional == null ? new Object[1] : positional;
    return dispatch(definition.binder().bindPositional(given));
  }

  @Override
  public @Nullable Object callNamed(Map<String, ? extends @Nullable Object> arguments) {
    return dispatch(definition.binder().bindNamed(arguments));
  }

  /** Makes a stub's call, which has the keyword-only arguments too. The array is given away. */
  public @Nullable Object callWithAll(@Nullable Object[] arguments) {
    return dispatch(definition.binder().bindInPlace(arguments));
  }

  /**
   * Does {@link #callWithAll} for arguments with the dtypes, shapes and constants of an earlier
   * call that succeeded.
   */
  public @Nullable Object callAgain(@Nullable Object[] arguments) {
    return Dispatcher.dispatchChecked(
        OperatorCall.of(this, definition, definition.binder().bindInPlace(arguments)));
  }

  /** Returns the operator of a related definition, such as this one's functional overload. */
  public RegisteredOperator other(OperatorDefinition other) {
    return others.apply(other);
  }

  @Override
  public @Nullable Object callOther(OperatorDefinition other, @Nullable Object[] arguments) {
    return other(other).callWithAll(arguments);
  }

  @Override
  public String toString() {
    return schema().toString();
  }

  private @Nullable Object dispatch(@Nullable Object[] arguments) {
    return Dispatcher.dispatch(OperatorCall.of(this, definition, arguments));
  }
}
