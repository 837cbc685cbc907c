package dev.opsmith.processor.model;

import com.palantir.javapoet.ClassName;
import dev.opsmith.declaration.Lifecycle;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.notation.DeclaredShapes;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The Java side of an annotated method.
 *
 * @param signature the method's name and its parameters' simple types, for messages
 * @param link the method as Javadoc refers to it
 * @param parameters those of the overload, so tensors where a pointwise method has elements
 * @param sharedDocs the {@code @ParamDoc} texts in its scope, by a parameter's name in Java
 * @param references what its comment refers to, by the text of each reference
 * @param tags those that the method and its parameters declare
 * @param isHidden whether only code in its own package, which is not the facade's, can call it
 * @param lints the warnings that code which calls the method has to suppress
 */
public record Kernel(
    ClassName owner,
    String method,
    String signature,
    String link,
    Body body,
    List<Parameter> parameters,
    JavaType result,
    Source source,
    Map<String, String> sharedDocs,
    Map<String, Reference> references,
    OperatorTags tags,
    DeclaredShapes shapes,
    Lifecycle lifecycle,
    Varargs varargs,
    boolean isHidden,
    Set<String> lints) {
  /** A parameter, by its name in Java. */
  public record Parameter(String name, JavaType type) {}

  /**
   * What only a method's source tells.
   *
   * @param file relative to the source root
   * @param line that of the method's name, or 0 under a compiler that does not say
   * @param imports those that the references in its comment may need
   */
  public record Source(String file, int line, String javadoc, List<String> imports) {}

  /** When a stub takes its last array as varargs. */
  public enum Varargs {
    /** If that is a shape. */
    USUAL,
    /** Also wherever the method does. */
    DECLARED,
    /** Even where that misleads, because a built-in operator was released so. */
    KEPT
  }

  /** The same method as another form of its operator. */
  public Kernel as(Body form, List<Parameter> formParameters, List<String> formerNames) {
    Lifecycle own =
        new Lifecycle(formerNames, lifecycle.deprecation(), lifecycle.constantsForRemoval());
    return new Kernel(
        owner,
        method,
        signature,
        link,
        form,
        formParameters,
        result,
        source,
        sharedDocs,
        references,
        tags,
        shapes,
        own,
        varargs,
        isHidden,
        lints);
  }

  public Kernel with(DeclaredShapes others) {
    return new Kernel(
        owner,
        method,
        signature,
        link,
        body,
        parameters,
        result,
        source,
        sharedDocs,
        references,
        tags,
        others,
        lifecycle,
        varargs,
        isHidden,
        lints);
  }

  /** As the listing has it: {@code com.acme.Sampling#multinomialOut}. */
  public String reference() {
    return owner.canonicalName() + "#" + method;
  }

  /** The method and where to find it, for messages. */
  public String place() {
    return signature + ", " + source.file() + (source.line() > 0 ? ":" + source.line() : "");
  }
}
