package dev.opsmith.spi;

import dev.opsmith.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A library's registry, which the processor generates and {@link java.util.ServiceLoader} finds.
 * Overloads are numbered from 0, in the order of their schemas as strings.
 */
public interface Library {
  /** Returns the version of the contract between generated code and the run time. */
  int format();

  /** Returns the namespace that this library owns, or is a part of. */
  String namespace();

  /** Returns the name of the part that this library is; empty for a namespace's owner. */
  default String part() {
    return "";
  }

  /** Returns each old name with its overload's name, as {@code acme::old=acme::new}. */
  default List<String> formerNames() {
    return List.of();
  }

  /** Returns the number of overloads. */
  int size();

  /** Returns one overload's schema. */
  String schema(int index);

  /** Runs one overload's method, and returns its result, or null for {@code void}. */
  @Nullable Object invoke(int index, KernelArguments arguments);

  /** Returns what one overload's method is. */
  MethodKind kind(int index);

  /** Returns the tags that one overload and its arguments declare, in the run time's notation. */
  default String tags(int index) {
    return "";
  }

  /** Returns the shapes that one overload declares, in the run time's notation. */
  default String shapes(int index) {
    return "";
  }

  /**
   * Returns whether one overload is an out or in-place variant that has no method to {@link
   * #invoke}, because the run time derives it.
   */
  default boolean isDerived(int index) {
    return false;
  }

  /** Returns the record that holds these results, for an overload that declares their shapes. */
  default Object newRecord(int index, Tensor[] results) {
    throw new IndexOutOfBoundsException(index);
  }

  /** Returns whether one overload is pointwise, and has a vector twin for some dtype. */
  default boolean hasVectorTwin(int index) {
    return false;
  }

  /**
   * Returns a pointwise overload's compiled bodies, in the run time's notation. It is empty for any
   * other.
   */
  default String expressions(int index) {
    return "";
  }

  /** Returns the class of what one overload's stub returns, boxed. */
  Class<?> resultType(int index);

  /**
   * Returns a copy of the record that an overload returned, with its tensors and their lists
   * mapped.
   */
  Object mapRecord(int index, Object result, Components components);
}
