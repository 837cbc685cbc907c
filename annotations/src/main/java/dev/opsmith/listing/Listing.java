package dev.opsmith.listing;

import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * One {@code operators.json}, or what a file of schemas has of one. {@code docs/listing.md} has the
 * format, and the meaning of each component.
 */
public record Listing(
    String namespace,
    String facade,
    String declaredOn,
    List<Overload> overloads,
    List<Extended> extended,
    List<String> backends) {
  /** An overload. The first kernel is its {@code @Op} method. */
  public record Overload(
      Schema schema,
      String summary,
      String javadoc,
      boolean composite,
      boolean sparse,
      boolean differentiable,
      OperatorTags tags,
      List<Method> kernels,
      List<Method> derivatives,
      List<String> stubs) {
    public String name() {
      return schema.name();
    }

    /** Returns the stubs' erased return type, or nothing if only the schema is known. */
    public String result() {
      return kernels.isEmpty() ? "" : kernels.get(0).returns();
    }

    /** Returns whether it can reach a backend, which then has to have a kernel. */
    public boolean needsKernel() {
      return !composite && schema.arguments().stream().anyMatch(OperatorVariants::choosesBackend);
    }

    /** Returns a copy with what another library adds. */
    public Overload with(
        List<Method> moreKernels, List<Method> moreDerivatives, boolean hasGradient) {
      return new Overload(
          schema,
          summary,
          javadoc,
          composite,
          sparse
              || moreKernels.stream()
                  .anyMatch(each -> each.subject().equals("dev.opsmith.SparseCpu")),
          differentiable || hasGradient,
          tags,
          Stream.concat(kernels.stream(), moreKernels.stream()).toList(),
          Stream.concat(derivatives.stream(), moreDerivatives.stream()).toList(),
          stubs);
    }
  }

  /**
   * A kernel or a formula.
   *
   * @param subject a kernel's backend, or the argument whose gradient a formula gives
   * @param line 0 if it is not known
   */
  public record Method(
      String subject,
      String name,
      String source,
      int line,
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

  /** What is added to an overload of another library. */
  public record Extended(String name, List<Method> kernels, List<Method> derivatives) {}

  public static Listing ofSchemas(Collection<Schema> schemas) {
    List<Overload> overloads = new ArrayList<>();
    for (Schema schema : schemas) {
      overloads.add(
          new Overload(
              schema,
              "",
              "",
              false,
              false,
              false,
              OperatorTags.NONE,
              List.of(),
              List.of(),
              List.of()));
    }
    return new Listing("", "", "", overloads, List.of(), List.of());
  }

  /** Returns the {@code @Op} methods, one for each overload. */
  public List<Method> methods() {
    return overloads.stream().map(each -> each.kernels().get(0)).toList();
  }

  public boolean hasOnlySchemas() {
    return facade.isEmpty() && extended.isEmpty() && backends.isEmpty();
  }
}
