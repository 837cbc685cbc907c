package dev.opsmith.program.compile;

import dev.opsmith.Cpu;
import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.spi.Guard;
import java.util.Set;

/** Says what the compiler may assume of an operator. */
final class Trust {
  private static final Set<String> BUILT_IN = Set.of("aten", "opsmith");

  private Trust() {}

  static boolean isBuiltIn(OperatorDefinition operator) {
    return BUILT_IN.contains(operator.library().namespace());
  }

  static boolean keepsNoReferences(OperatorDefinition operator) {
    return operator.isPointwise() || operator.tags().has(Tag.KEEPS_NO_REFERENCES);
  }

  /**
   * Returns whether a call may be typed on the Meta backend. A user's method that is not pure may
   * have effects that we cannot see, or return a tensor with a gradient, and so always runs as it
   * is written.
   */
  static boolean mayType(OperatorDefinition operator) {
    OperatorTags tags = operator.tags();
    if (tags.has(Tag.PURE)
        || tags.has(Tag.TRACEABLE)
        || tags.has(Tag.CHECKS_TYPES)
        || operator.isPointwise()) {
      return !tags.has(Tag.DATA_DEPENDENT_RESULT);
    }
    return isBuiltIn(operator)
        && (!operator.isComposite()
            || operator.positions().written().length > 0
            || operator.kernelFor(Meta.class) != null);
  }

  /** Returns whether an overload that writes does just what its functional overload does. */
  static boolean isLikeItsFunctionalForm(OperatorDefinition variant) {
    return variant.isPointwise() || (isBuiltIn(variant) && !variant.tags().has(Tag.RANDOM));
  }

  /**
   * Returns whether a composite's body says what it means. A user's CPU kernel is never taken
   * apart.
   */
  static boolean hasMeaningfulBody(OperatorDefinition operator) {
    OperatorTags tags = operator.tags();
    return operator.isComposite()
        && !operator.isDerived()
        && (tags.has(Tag.PURE) || tags.has(Tag.TRACEABLE))
        && !tags.has(Tag.PLAIN_VIEW)
        && !tags.has(Tag.COPY)
        && !tags.has(Tag.SHAPE_QUERY)
        && (operator.cpuKernel() == null || isBuiltIn(operator));
  }

  static boolean asksToBeInlined(OperatorDefinition operator) {
    return operator.tags().has(Tag.TRACEABLE)
        && operator.isComposite()
        && operator.cpuKernel() == null;
  }

  /** Returns whether a tensor is on the CPU, and has neither a class of its own nor a gradient. */
  static boolean isPlain(Tensor tensor) {
    return Guard.reads(tensor)
        || (tensor.getClass() == Tensor.class
            && tensor.hasStorage()
            && tensor.storage().backend() instanceof Cpu
            && !tensor.requiresGrad());
  }
}
