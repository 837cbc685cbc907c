package dev.opsmith.call;

import dev.opsmith.Operator;
import dev.opsmith.library.OperatorDefinition;
import org.jspecify.annotations.Nullable;

/** An operator as a call holds it, which can send another call down the whole route. */
public interface CallableOperator extends Operator {
  /** Calls another overload with all of its arguments. The array is given away. */
  @Nullable Object callOther(OperatorDefinition other, @Nullable Object[] arguments);
}
