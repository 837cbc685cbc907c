package dev.opsmith.program.compile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a tensor's elements are, in row-major order, whichever calls spelled that out. A term has no
 * shape, so reshaping and copying change nothing. {@link Terms} makes equal terms the same object.
 */
final class Term {
  enum Kind {
    /** An input, or anything else that is equal only to itself. */
    LEAF,
    /** One number for all elements. The head is its {@code Expression}. */
    CONSTANT,
    /**
     * Some of its operand's elements, in the order that the head gives, which is a {@link Gather}.
     */
    GATHER,
    /** One operation of an expression, or a cast, on each element. */
    SCALAR,
    /** A result of an operator that cannot be taken apart. */
    CALL
  }

  /** An argument that is no tensor. */
  record Attribute(String name, @Nullable Object value) {}

  final int number;
  final Kind kind;
  final Object head;
  final List<Term> operands;
  final List<Attribute> attributes;
  final boolean isCommutative;

  Term(
      int number,
      Kind kind,
      Object head,
      List<Term> operands,
      List<Attribute> attributes,
      boolean isCommutative) {
    this.number = number;
    this.kind = kind;
    this.head = head;
    this.operands = operands;
    this.attributes = attributes;
    this.isCommutative = isCommutative;
  }

  /** Returns the term that this one picks its elements from, or else itself. */
  Term base() {
    return kind == Kind.GATHER ? operands.get(0).base() : this;
  }
}
