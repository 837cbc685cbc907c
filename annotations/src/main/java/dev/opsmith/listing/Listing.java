package dev.opsmith.listing;

import dev.opsmith.declaration.Lifecycle;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.notation.DeclaredShapes;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code operators.json}, or what a file of schemas has of one. {@code docs/listing.md} has the
 * format, and the meaning of each component.
 */
public record Listing(
    String namespace,
    String part,
    String facade,
    String declaredOn,
    List<Overload> overloads,
    List<Extended> extended,
    List<String> backends) {
  /** An overload. The first kernel is its {@code @Op} method. */
  public record Overload(
      Schema schema,
      String summary,
      Documentation documentation,
      String javadoc,
      List<String> imports,
      boolean composite,
      boolean sparse,
      boolean differentiable,
      OperatorTags tags,
      DeclaredShapes shapes,
      Map<String, List<String>> constants,
      Lifecycle lifecycle,
      ListedBodies pointwise,
      List<Method> kernels,
      List<Method> derivatives,
      List<Method> patterns,
      List<String> stubs) {
    public String name() {
      return schema.name();
    }

    /** Returns its name, and then its old ones. */
    public List<String> names() {
      return Stream.concat(Stream.of(name()), lifecycle.formerNames().stream()).toList();
    }

    /** Returns the stubs' erased return type, or nothing if only the schema is known. */
    public String result() {
      return kernels.isEmpty() ? "" : kernels.get(0).returns();
    }

    /** Returns its kernel for a backend, which is named by its class. */
    public Optional<Method> kernelFor(String backend) {
      return kernels.stream().filter(kernel -> kernel.subject().equals(backend)).findFirst();
    }

    /**
     * Returns whether its compiled bodies serve a backend that has the kernels of other operators.
     */
    public boolean isPortable() {
      return !pointwise.primitives().isEmpty() && !pointwise.primitives().contains(name());
    }

    /** Returns a copy with what another library adds. */
    public Overload with(
        List<Method> moreKernels,
        List<Method> moreDerivatives,
        List<Method> morePatterns,
        boolean hasGradient) {
      return new Overload(
          schema,
          summary,
          documentation,
          javadoc,
          imports,
          composite,
          sparse
              || moreKernels.stream()
                  .anyMatch(each -> each.subject().equals("dev.opsmith.SparseCpu")),
          differentiable || hasGradient,
          tags,
          shapes,
          constants,
          lifecycle,
          pointwise,
          Stream.concat(kernels.stream(), moreKernels.stream()).toList(),
          Stream.concat(derivatives.stream(), moreDerivatives.stream()).toList(),
          Stream.concat(patterns.stream(), morePatterns.stream()).toList(),
          stubs);
    }
  }

  /**
   * A kernel, a formula, a pattern or an interceptor.
   *
   * @param subject a kernel's backend, the argument whose gradient a formula gives, or an
   *     interceptor's class; for a pattern, the shapes that limit it
   * @param line 0 if it is not known
   */
  public record Method(
      String subject,
      String name,
      String source,
      int line,
      boolean forRemoval,
      List<String> parameters,
      String returns) {
    /** Returns the canonical name of its class. */
    public String owner() {
      return name.replaceFirst("#.*", "");
    }

    public String place() {
      return source + (line > 0 ? ":" + line : "");
    }
  }

  /**
   * What is added to one overload.
   *
   * @param schema the overload's at the time of the build; null in a listing that does not say
   */
  public record Extended(
      String name,
      @Nullable Schema schema,
      List<String> formerNames,
      List<Method> kernels,
      List<Method> derivatives,
      List<Method> patterns,
      List<Method> interceptors) {
    public Stream<Method> methods() {
      return Stream.of(kernels, derivatives, patterns, interceptors).flatMap(List::stream);
    }
  }

  public static Listing ofSchemas(Collection<Schema> schemas) {
    List<Overload> overloads = new ArrayList<>();
    for (Schema schema : schemas) {
      overloads.add(
          new Overload(
              schema,
              "",
              Documentation.NONE,
              "",
              List.of(),
              false,
              false,
              false,
              OperatorTags.NONE,
              DeclaredShapes.NONE,
              Map.of(),
              Lifecycle.NONE,
              ListedBodies.NONE,
              List.of(),
              List.of(),
              List.of(),
              List.of()));
    }
    return new Listing("", "", "", "", overloads, List.of(), List.of());
  }

  /** Returns the {@code @Op} methods, one for each overload. */
  public List<Method> methods() {
    return overloads.stream().map(each -> each.kernels().get(0)).toList();
  }

  /** Returns the namespace, or {@code acme.image} for a part. No two libraries may share this. */
  public String id() {
    return idOf(namespace, part);
  }

  public static String idOf(String namespace, String part) {
    return part.isEmpty() ? namespace : namespace + "." + part;
  }

  /**
   * Returns every method but the {@code @Op} methods, be it for an overload of this library or
   * another.
   */
  public List<Extended> additions() {
    List<Extended> all = new ArrayList<>();
    for (Overload each : overloads) {
      all.add(
          new Extended(
              each.name(),
              each.schema(),
              each.lifecycle().formerNames(),
              each.kernels().stream().skip(1).toList(),
              each.derivatives(),
              each.patterns(),
              List.of()));
    }
    all.addAll(extended);
    return all;
  }

  public boolean hasOnlySchemas() {
    return facade.isEmpty() && extended.isEmpty() && backends.isEmpty();
  }
}
