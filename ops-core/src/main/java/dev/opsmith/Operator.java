package dev.opsmith;

import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.Tag;
import dev.opsmith.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One overload of an operator, which you can inspect and call without its stub.
 *
 * <pre>{@code
 * Operator draw = Operators.get("acme::draw");
 * Tensor picks = (Tensor) draw.call(weights, 3);
 * }</pre>
 *
 * <p>You can keep an instance, and call it from many threads. A call returns what the stub would
 * return, or null if the stub is {@code void}. Arguments are converted to the schema's types, so
 * you can pass:
 *
 * <ul>
 *   <li>any integer for {@code int}, and any number for {@code float};
 *   <li>a {@code List} or an array of any type for a list, and a single number for a list with a
 *       declared length, such as {@code int[2]};
 *   <li>a number or a {@code Boolean} for a {@code Scalar}, or for a {@code Tensor} that the
 *       operator only reads;
 *   <li>an enum constant or its name, in upper or lower case, if the kernel takes an enum.
 * </ul>
 *
 * <p>Only Opsmith implements this interface, and it may gain methods.
 */
public interface Operator {
  /** Returns the qualified name, such as {@code aten::multinomial.out}. */
  String name();

  /** Returns the signature. */
  Schema schema();

  /** Returns the first sentence of the kernel's Javadoc, or an empty string if it has none. */
  String summary();

  /** Returns the properties that the overload and its library declare. */
  default Set<Tag> tags() {
    return Set.of();
  }

  /**
   * Returns the properties of the argument that has this name in the schema.
   *
   * @throws IllegalArgumentException if there is no such argument
   */
  default Set<ArgumentTag> tags(String argument) {
    return Set.of();
  }

  /**
   * Returns the qualified names that the overload had in earlier releases. {@link Operators#get}
   * still finds it by those names.
   */
  default List<String> formerNames() {
    return List.of();
  }

  /** Returns whether the {@code @Op} method, or a class that encloses it, is {@link Deprecated}. */
  default boolean isDeprecated() {
    return false;
  }

  /**
   * Returns the version in which the overload was deprecated. The string is empty if the overload
   * is not deprecated, or no version was given.
   */
  default String deprecatedSince() {
    return "";
  }

  /** Returns whether the overload is deprecated and will be removed in a later release. */
  default boolean isForRemoval() {
    return false;
  }

  /**
   * Returns whether the overload is a composite, which only calls other operators. Backends need no
   * kernel for a composite.
   */
  boolean isComposite();

  /** Returns whether there is a kernel for {@link SparseCpu}. */
  boolean isSparse();

  /**
   * Returns whether Opsmith can compute the overload's gradient. That is true if it has a
   * derivative formula, including one derived from a pointwise body. It is also true of a composite
   * on tensors, which needs no formula, unless the composite is tagged {@link
   * Tag#NON_DIFFERENTIABLE}.
   */
  boolean isDifferentiable();

  /**
   * Returns the overload's kernels. The {@code @Op} method comes first, followed by each
   * {@code @Kernel} method in the libraries that are visible to the calling thread.
   */
  List<KernelInfo> kernels();

  /**
   * Calls the operator with positional arguments, which are those before the schema's {@code *}.
   * Omitted arguments take their default values.
   *
   * @throws IllegalArgumentException if the arguments do not match the schema, or the kernel
   *     rejects them
   */
  @Nullable Object call(@Nullable Object... positional);

  /**
   * Calls the operator with arguments that are keyed by their names in the schema. Omitted
   * arguments take their default values.
   *
   * @throws IllegalArgumentException if the arguments do not match the schema, or the kernel
   *     rejects them
   */
  @Nullable Object callNamed(Map<String, ? extends @Nullable Object> arguments);
}
