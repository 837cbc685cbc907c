package dev.opsmith.declaration;

import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.syntax.Names;
import java.util.Optional;
import java.util.Set;

/** What an operator is called in Java. */
public final class StubNames {
  /**
   * Java 17's keywords and literals. {@code SourceVersion} has them too, but needs java.compiler.
   */
  private static final Set<String> JAVA_KEYWORDS =
      Set.of(
          ("_ abstract assert boolean break byte case catch char class const continue default do"
                  + " double else enum extends false final finally float for goto if implements"
                  + " import instanceof int interface long native new null package private"
                  + " protected public return short static strictfp super switch synchronized this"
                  + " throw throws transient true try void volatile while yield")
              .split(" ", -1));

  private static final Set<String> METHODS_OF_OBJECT =
      Set.of(
          "clone() finalize() getClass() hashCode() notify() notifyAll() toString() wait() wait(long) wait(long,int)"
              .split(" ", -1));

  private StubNames() {}

  /** The name that an overload's stubs share; empty for an operator that is only called by name. */
  public static Optional<String> of(Schema schema) {
    return of(schema.operatorName(), schema);
  }

  /** Returns the name that an overload's stubs would have if its operator had this name. */
  public static Optional<String> of(String operator, Schema schema) {
    if (operator.startsWith("_")) {
      return Optional.empty();
    }
    boolean hasOut = schema.arguments().stream().anyMatch(Argument::isOut);
    String name = Names.camelCase(operator) + (hasOut ? "Out" : "");
    return Optional.of(isJavaKeyword(name) ? name + "Op" : name);
  }

  /** The class inside a facade that has the stubs of the operators whose names begin with "_". */
  public static final String INTERNAL_CLASS = "Internal";

  /**
   * Returns the name of an overload's stubs in that class, unless it has public ones or no letters.
   */
  public static Optional<String> internal(Schema schema) {
    String name = schema.operatorName().replaceAll("^_+|__$", "");
    return of(schema).isEmpty() && Names.isWellFormed(name) ? of(name, schema) : Optional.empty();
  }

  /** The name for a static method with these erased types, such as {@code (long,int)}. */
  public static String besideObject(String name, String types) {
    return METHODS_OF_OBJECT.contains(name + types) ? name + "Op" : name;
  }

  public static boolean isJavaKeyword(String name) {
    return JAVA_KEYWORDS.contains(name);
  }
}
