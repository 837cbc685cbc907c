package dev.opsmith.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A kernel, formula, pattern, interceptor or backend, as the listing and later compilations know
 * it.
 *
 * @param operator empty for a backend or an interceptor
 * @param subject a backend's class, a formula's argument, a pattern's shapes, or an interceptor's
 *     operators between spaces
 */
public record ExtensionEntry(
    Kind kind,
    String operator,
    String subject,
    String method,
    String source,
    int line,
    boolean forRemoval) {
  /** The start of the name of the class that is generated for a top-level class's contributions. */
  private static final String PREFIX = "Opsmith_";

  /** Follows the source file in the encoded form, where earlier releases have nothing. */
  private static final String FOR_REMOVAL = "\tforRemoval";

  /** What is contributed. */
  public enum Kind {
    BACKEND,
    KERNEL,
    DERIVATIVE,
    INTERCEPTOR,
    PATTERN
  }

  public static ClassName providerOf(ClassName owner) {
    ClassName top = owner.topLevelClassName();
    return top.peerClass(PREFIX + top.simpleName());
  }

  /** The canonical name of the class that a provider was generated for. */
  public static String ownerOf(String provider) {
    int start = provider.lastIndexOf('.') + 1;
    return provider.substring(0, start) + provider.substring(start).replaceFirst("^" + PREFIX, "");
  }

  public static ExtensionEntry decode(String text) {
    String[] parts = text.replace(FOR_REMOVAL, "").split("\t", 6);
    return new ExtensionEntry(
        Kind.valueOf(parts[0]),
        parts[1],
        parts[2],
        parts[3],
        parts[5],
        Integer.parseInt(parts[4]),
        text.endsWith(FOR_REMOVAL));
  }

  public String encode() {
    return String.join("\t", kind.name(), operator, subject, method, Integer.toString(line), source)
        + (forRemoval ? FOR_REMOVAL : "");
  }

  /**
   * Returns the same for its operator's present name, since that may have changed since its build.
   */
  public ExtensionEntry renamed(UnaryOperator<String> currentName) {
    return operator.isEmpty()
        ? this
        : new ExtensionEntry(
            kind, currentName.apply(operator), subject, method, source, line, forRemoval);
  }

  /**
   * Returns the names of the overloads that it is for. An interceptor may have several, or none.
   */
  public List<String> operators() {
    return Stream.of((kind == Kind.INTERCEPTOR ? subject : operator).split(" ", -1))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  public boolean isKernel(String ofOperator, ClassName backend) {
    return kind == Kind.KERNEL
        && operator.equals(ofOperator)
        && subject.equals(backend.canonicalName());
  }

  public String place() {
    return method + ", " + source + (line > 0 ? ":" + line : "");
  }
}
