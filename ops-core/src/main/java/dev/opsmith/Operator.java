package dev.opsmith;

import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.Tag;
import dev.opsmith.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One overload of an operator, found by name with {@link Operators}. It is safe to keep, and to
 * call from many threads.
 *
 * <p>A call returns what the stub returns, and null for {@code void}. Arguments are converted as a
 * caller would expect:
 *
 * <ul>
 *   <li>any whole number for {@code int}, and any number for {@code float};
 *   <li>a {@code List} or an array of any type for a list, and one number for {@code int[2]};
 *   <li>a number or a {@code Boolean} for a {@code Scalar}, and for a {@code Tensor} that is only
 *       read;
 *   <li>an enum constant or its name, in either case, where the kernel takes an enum.
 * </ul>
 *
 * <p>Only Opsmith implements this interface, and it may gain methods.
 */
public interface Operator {
  /** Returns the qualified name, such as {@code aten::multinomial.out}. */
  String name();

  /** Returns the signature. */
  Schema schema();

  /** Returns the first sentence of the kernel's Javadoc; empty without one. */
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
   * Returns the qualified names that the overload had in earlier releases, and still answers to.
   */
  default List<String> formerNames() {
    return List.of();
  }

  /** Returns whether the {@code @Op} method, or a class around it, is {@link Deprecated}. */
  default boolean isDeprecated() {
    return false;
  }

  /** Returns the version in which it was deprecated; empty if it is not, or none is given. */
  default String deprecatedSince() {
    return "";
  }

  /** Returns whether it is deprecated, and is to be removed in a later release. */
  default boolean isForRemoval() {
    return false;
  }

  /** Returns whether the body only calls other operators, so that no backend need write it. */
  boolean isComposite();

  /** Returns whether there is a kernel for {@link SparseCpu}. */
  boolean isSparse();

  /**
   * Returns whether it has a gradient formula, which may be derived from a pointwise body, or is a
   * composite on tensors and so needs none. A composite that is tagged {@link
   * Tag#NON_DIFFERENTIABLE} does not count.
   */
  boolean isDifferentiable();

  /**
   * Returns the {@code @Op} method, and then each {@code @Kernel} that the calling thread can see.
   */
  List<KernelInfo> kernels();

  /**
   * Calls the operator with the arguments that stand before the schema's {@code *}. Those left off
   * take their defaults.
   *
   * @throws IllegalArgumentException if the arguments do not fit the schema, or the kernel refuses
   *     them
   */
  @Nullable Object call(@Nullable Object... positional);

  /**
   * Calls the operator with arguments by their schema names. Those left out take their defaults.
   *
   * @throws IllegalArgumentException if the arguments do not fit the schema, or the kernel refuses
   *     them
   */
  @Nullable Object callNamed(Map<String, ? extends @Nullable Object> arguments);
}
