package dev.opsmith.library;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.KernelInfo;
import dev.opsmith.Layout;
import dev.opsmith.binding.ArgumentPositions;
import dev.opsmith.binding.Binder;
import dev.opsmith.binding.BoundArguments;
import dev.opsmith.binding.Returns;
import dev.opsmith.declaration.Lifecycle;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.listing.Listing;
import dev.opsmith.notation.DeclaredShapes;
import dev.opsmith.schema.Schema;
import dev.opsmith.spi.Library;
import dev.opsmith.spi.MethodKind;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is declared about one overload: by its own library, and by the extensions in sight. */
public final class OperatorDefinition {
  private final LoadedLibrary library;
  private final List<LoadedLibrary> siblings;
  private final Library registry;
  private final int index;
  private final Schema schema;
  private final String name;
  private final List<String> names;
  private final OperatorTags tags;
  private final DeclaredShapes shapes;
  private final MethodKind kind;
  private final boolean isDerived;
  private final Binder binder;
  private final ArgumentPositions positions;
  private final Returns returns;
  private final boolean returnsView;
  private @Nullable ExtensionMethod cpuKernel;
  private volatile @Nullable List<OperatorDefinition> functional;

  public OperatorDefinition(LoadedLibrary library, int index) {
    this.library = library;
    this.registry = library.registry();
    this.index = index;
    this.schema = Schema.parse(registry.schema(index));
    this.name = schema.name();
    this.names = library.namesOf(name);
    // A stub needs no lookup, so this is where it learns that another part has taken its name.
    this.siblings = LibraryDiscovery.withSiblings(library);

    this.tags = OperatorTags.parse(registry.tags(index)).withDefaults(schema);
    String declared = registry.shapes(index);
    this.shapes = declared.isEmpty() ? DeclaredShapes.NONE : DeclaredShapes.decode(declared);
    this.kind = registry.kind(index);
    this.isDerived = registry.isDerived(index);
    this.binder = new Binder(schema);
    this.positions = new ArgumentPositions(schema, tags);
    this.returns = new Returns(name, registry, index);
    this.returnsView =
        schema.returns().stream()
            .anyMatch(each -> each.type().alias().isPresent() && !each.type().isMutable());
  }

  public String name() {
    return name;
  }

  /** Returns its name, and then its old ones. */
  public List<String> names() {
    return names;
  }

  public Lifecycle lifecycle() {
    return library.listed(name).lifecycle();
  }

  public Schema schema() {
    return schema;
  }

  public OperatorTags tags() {
    return tags;
  }

  public DeclaredShapes shapes() {
    return shapes;
  }

  public LoadedLibrary library() {
    return library;
  }

  /** Returns its number in its library. */
  public int index() {
    return index;
  }

  /**
   * Returns whether it is a composite with no method, which {@code @Op} had derived from another
   * overload.
   */
  public boolean isDerived() {
    return isDerived;
  }

  public boolean isPointwise() {
    return !expressions().isEmpty();
  }

  public String summary() {
    return library.listed(name).summary();
  }

  /** Returns the constants that an enum argument takes, and none for any other argument. */
  public List<String> constantsOf(String argument) {
    return library.listed(name).constants().getOrDefault(argument, List.of());
  }

  public boolean isComposite() {
    return kind != MethodKind.KERNEL;
  }

  public boolean returnsView() {
    return returnsView;
  }

  public boolean hasVectorTwin() {
    return registry.hasVectorTwin(index);
  }

  /** Returns the text of a pointwise operator's compiled bodies, and otherwise an empty string. */
  public String expressions() {
    return registry.expressions(index);
  }

  public Binder binder() {
    return binder;
  }

  public ArgumentPositions positions() {
    return positions;
  }

  public Returns returns() {
    return returns;
  }

  /** Returns the class of what the stub returns, boxed. */
  public Class<?> resultType() {
    return registry.resultType(index);
  }

  /**
   * Runs the {@code @Op} method, which a derived overload lacks: the CPU kernel, or a composite's
   * body.
   */
  public @Nullable Object invokeDeclared(@Nullable Object[] arguments) {
    try {
      return registry.invoke(index, new BoundArguments(name, binder.names(), arguments));
    } catch (IllegalArgumentException e) {
      throw GeneratedFormat.leaving(registry.format(), name, e);
    }
  }

  /** Returns a composite's kernel for the CPU. Only its own library can give one. */
  public @Nullable ExtensionMethod cpuKernel() {
    if (cpuKernel == null && kind == MethodKind.FUSED) {
      cpuKernel = kernelFor(Cpu.class);
    }
    return cpuKernel;
  }

  /** Returns the {@code @Kernel} methods that this thread or a class's loader can see. */
  public List<ExtensionMethod> extraKernels(Class<?> neighbour) {
    return Extensions.find(ExtensionMethod.Kind.KERNEL, names, registry.getClass(), neighbour);
  }

  public @Nullable ExtensionMethod kernelFor(Class<?> backend) {
    return kernelFor(backend, backend);
  }

  private @Nullable ExtensionMethod kernelFor(Class<?> backend, Class<?> neighbour) {
    ExtensionMethod found = null;
    for (ExtensionMethod kernel : extraKernels(neighbour)) {
      if (kernel.owner() == backend) {
        if (found != null) {
          throw Extensions.clash(
              "kernels of " + name + " for " + backend.getSimpleName(), found, kernel);
        }
        found = kernel;
      }
    }
    return found;
  }

  /** Returns the kernel that serves every backend, unless this one would rather use the CPU's. */
  public @Nullable ExtensionMethod portableKernel(Backend backend) {
    return backend.fallsBackToCpu() || backend.layout() != Layout.STRIDED
        ? null
        : kernelFor(Backend.class, backend.getClass());
  }

  /**
   * Returns the overload whose results, copied to this one's arguments, would do this one's work.
   */
  public @Nullable OperatorDefinition derivableFrom() {
    for (OperatorDefinition other : functional()) {
      if (OperatorVariants.canDerive(schema, other.schema, resultType() == other.resultType())) {
        return other;
      }
    }
    return null;
  }

  /** Describes the {@code @Op} method, and then each {@code @Kernel}. */
  public List<KernelInfo> kernels() {
    Listing.Method own = library.listed(name).kernels().get(0);
    Stream<KernelInfo> others =
        extraKernels(registry.getClass()).stream()
            .map(each -> Objects.requireNonNull(kernelFor(each.owner())))
            .<KernelInfo>map(ListedKernel::of)
            .sorted(Comparator.comparing(KernelInfo::backend));
    return Stream.concat(
            Stream.of(new ListedKernel(own.subject(), own.name(), own.source(), own.line())),
            others)
        .toList();
  }

  /** Returns its own formulas, or else those of the functional overload that it is a form of. */
  public List<ExtensionMethod> formulas() {
    List<ExtensionMethod> own = ownFormulas();
    return own.isEmpty() && !functional().isEmpty() ? functional().get(0).ownFormulas() : own;
  }

  /**
   * Returns whether what a call returns, or else the one argument that it writes, is of the type
   * that one of its {@link #formulas} takes as the result.
   */
  public boolean hasResultFor(ExtensionMethod formula) {
    Class<?> other = (names.contains(formula.operator()) ? this : functional().get(0)).resultType();
    return schema.returns().isEmpty()
        ? positions.written().length == 1 && other.getSuperclass() != Record.class
        : other == resultType();
  }

  private List<ExtensionMethod> ownFormulas() {
    return Extensions.find(ExtensionMethod.Kind.DERIVATIVE, names, registry.getClass());
  }

  /** Returns the overload that this is an out or in-place form of, if there is one. */
  private List<OperatorDefinition> functional() {
    List<OperatorDefinition> found = functional;
    if (found == null) {
      found =
          positions.written().length == 0
              ? List.of()
              : siblings.stream()
                  .flatMap(
                      each ->
                          each.functionalOf(schema).stream()
                              .mapToObj(i -> new OperatorDefinition(each, i)))
                  .toList();
      functional = found;
    }
    return found;
  }
}
