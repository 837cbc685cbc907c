package dev.opsmith;

import dev.opsmith.dispatch.Registry;
import java.util.List;

/**
 * Finds operators by name, in every library that Opsmith's own class loader or the calling thread's
 * context class loader can see.
 */
public final class Operators {
  private Operators() {}

  /**
   * Returns the overload with this qualified name, such as {@code aten::multinomial.out}. For the
   * unnamed overload, leave off the suffix, as in {@code aten::multinomial}. You can also use a
   * name that the overload had in an earlier release.
   *
   * @throws IllegalArgumentException if there is no such overload. The message suggests similar
   *     names.
   * @throws IllegalStateException if two jars both own the namespace, or declare the same name in
   *     it
   */
  public static Operator get(String name) {
    return Registry.get(name);
  }

  /**
   * Returns every overload of every library, sorted by name.
   *
   * @throws IllegalStateException if two jars own the same namespace, or declare the same name
   */
  public static List<Operator> all() {
    return Registry.all();
  }
}
