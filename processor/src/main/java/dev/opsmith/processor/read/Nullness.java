package dev.opsmith.processor.read;

import javax.lang.model.element.Element;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/** Where a type has a {@code @Nullable}: on itself, or on what it holds if it is a list. */
record Nullness(boolean ofValue, boolean ofElements) {
  static final Nullness NONE = new Nullness(false, false);

  /** As far as the compiler shows it, on an element or its type. */
  static Nullness of(Element element, TypeMirror type) {
    // "@Nullable long[] x" strictly marks the longs, but can only have been meant for the array.
    return new Nullness(
        Annotations.isNullable(element)
            || Annotations.isNullable(type)
            || (type instanceof ArrayType array
                && Annotations.isNullable(array.getComponentType())),
        TypeReader.arguments(type).stream().anyMatch(Annotations::isNullable));
  }

  Nullness or(Nullness other) {
    return new Nullness(ofValue || other.ofValue, ofElements || other.ofElements);
  }
}
