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
   * Returns the overload with this qualified name, such as {@code aten::multinomial.out}. The
   * unnamed overload is {@code aten::multinomial}. An overload is also found by its old names.
   *
   * @throws IllegalArgumentException if there is none; the message offers the nearest names
   * @throws IllegalStateException if two jars claim its namespace, or one name in it
   */
  public static Operator get(String name) {
    return Registry.get(name);
  }

  /**
   * Returns every overload of every library, sorted by name.
   *
   * @throws IllegalStateException if two jars claim one namespace, or one name
   */
  public static List<Operator> all() {
    return Registry.all();
  }
}
