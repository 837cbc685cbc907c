package dev.opsmith.pointwise;

import dev.opsmith.DType;
import dev.opsmith.expression.PointwiseBodies;
import dev.opsmith.expression.ValueType;
import org.jspecify.annotations.Nullable;

/** The rules for an operator's dtypes, as its compiled bodies give them. */
public final class CompiledTypes extends OperandTypes {
  private final CompiledBodies compiled;
  private final int[] tensors;

  public CompiledTypes(CompiledBodies compiled) {
    super(compiled.bodies().isPredicate());
    this.compiled = compiled;
    this.tensors = compiled.bodies().tensors();
  }

  public PointwiseBodies bodies() {
    return compiled.bodies();
  }

  @Override
  protected @Nullable DType loopFor(DType promoted) {
    ValueType type = compiled.computedAs(promoted);
    return type == null ? null : CompiledBodies.dtypeOf(type);
  }

  @Override
  public boolean takesMask(int operand) {
    return bodies().roles().get(tensors[operand]) == PointwiseBodies.Role.MASK;
  }
}
