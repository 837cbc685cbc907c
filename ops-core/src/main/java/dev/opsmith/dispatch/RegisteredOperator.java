package dev.opsmith.dispatch;

import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.KernelInfo;
import dev.opsmith.Layout;
import dev.opsmith.Operator;
import dev.opsmith.SparseCpu;
import dev.opsmith.Tensor;
import dev.opsmith.declaration.Forms;
import dev.opsmith.listing.Listing;
import dev.opsmith.schema.Schema;
import dev.opsmith.spi.Guard;
import dev.opsmith.spi.Library;
import dev.opsmith.spi.MethodKind;
import dev.opsmith.state.Handles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One overload of a loaded library. Every way in binds its arguments and meets in the dispatcher.
 */
public final class RegisteredOperator implements Operator {
  private final LoadedLibrary owner;
  private final Library library;
  private final int index;
  private final Schema schema;
  private final String name;
  private final Binder binder;
  private final Roles roles;
  private final Returns returns;
  private final MethodKind kind;
  private @Nullable Contribution cpuKernel;

  RegisteredOperator(LoadedLibrary owner, Library library, int index) {
    this.owner = owner;
    this.library = library;
    this.index = index;
    this.schema = Schema.parse(library.schema(index));
    this.name = schema.name();
    this.binder = new Binder(schema);
    this.roles = new Roles(schema);
    this.returns = new Returns(name, library, index);
    this.kind = library.kind(index);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public String summary() {
    return owner.listed(name).summary();
  }

  @Override
  public boolean isComposite() {
    return kind != MethodKind.KERNEL;
  }

  @Override
  public boolean isSparse() {
    return kernelFor(SparseCpu.class) != null;
  }

  @Override
  public boolean isDifferentiable() {
    return (isComposite() && !library.disclaimsGradient(index) && Forms.mapsTensors(schema))
        || !formulas().isEmpty();
  }

  @Override
  public List<KernelInfo> kernels() {
    Listing.Kernel own = owner.listed(name).kernels().get(0);
    List<KernelInfo> kernels =
        new ArrayList<>(
            List.of(new ListedKernel(own.backend(), own.method(), own.source(), own.line())));
    extraKernels(library.getClass()).stream()
        .map(each -> Objects.requireNonNull(kernelFor(each.owner())))
        .map(
            each ->
                new ListedKernel(
                    Backends.name(each.owner()), each.method(), each.source(), each.line()))
        .sorted(Comparator.comparing(ListedKernel::backend))
        .forEach(kernels::add);
    return List.copyOf(kernels);
  }

  @Override
  public @Nullable Object call(@Nullable Object... positional) {
    // For call(null), Java passes no array rather than an array of one null.
    Object[] given = positional == null ? new Object[1] : positional;
    return Dispatcher.dispatch(this, binder.bindPositional(given));
  }

  @Override
  public @Nullable Object callNamed(Map<String, ? extends @Nullable Object> arguments) {
    return Dispatcher.dispatch(this, binder.bindNamed(arguments));
  }

  /** A stub's call, which has the keyword-only arguments too. The array is given away. */
  public @Nullable Object callWithAll(@Nullable Object[] arguments) {
    return Dispatcher.dispatch(this, binder.bindInPlace(arguments));
  }

  public boolean hasVectorTwin() {
    return library.hasVectorTwin(index);
  }

  public Roles roles() {
    return roles;
  }

  public Returns returns() {
    return returns;
  }

  public Binder binder() {
    return binder;
  }

  /** Its own formulas, or else those of the functional overload that it is a form of. */
  public List<Contribution> formulas() {
    List<Contribution> own =
        Extensions.find(Contribution.Kind.DERIVATIVE, name, library.getClass());
    RegisteredOperator functional =
        own.isEmpty() && roles.mutable().length > 0 ? owner.functionalOf(schema) : null;
    return functional == null ? own : functional.formulas();
  }

  /**
   * Whether what a call returns, or else the one argument that it writes, is of the type that an
   * overload returns.
   */
  public boolean hasResultLike(String overload) {
    RegisteredOperator other =
        Objects.requireNonNull(overload.equals(name) ? this : owner.functionalOf(schema));
    return schema.returns().isEmpty()
        ? roles.mutable().length == 1 && other.resultType().getSuperclass() != Record.class
        : other.resultType() == resultType();
  }

  /** Only this operator's own library can give one, so it is looked for once. */
  @Nullable Contribution cpuKernel() {
    if (cpuKernel == null && kind == MethodKind.FUSED) {
      cpuKernel = kernelFor(Cpu.class);
    }
    return cpuKernel;
  }

  boolean hasFusedCpuKernel() {
    return kind == MethodKind.FUSED;
  }

  List<Contribution> extraKernels(Class<?> neighbour) {
    return Extensions.find(Contribution.Kind.KERNEL, name, library.getClass(), neighbour);
  }

  @Nullable Contribution kernelFor(Class<?> backend) {
    Contribution found = null;
    for (Contribution kernel : extraKernels(backend)) {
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

  Class<?> resultType() {
    return library.resultType(index);
  }

  /** Runs the {@code @Op} method: the CPU kernel, or a composite's body. */
  @Nullable Object invokeDeclared(@Nullable Object[] arguments) {
    return library.invoke(index, new BoundArguments(name, binder.names(), arguments));
  }

  /** Whether the call is on the CPU and no storage has a history, whatever the tensors' classes. */
  boolean isPlain(@Nullable Object[] arguments) {
    for (int i : roles.tensors()) {
      if (arguments[i] instanceof Tensor tensor
          ? !Handles.isPlain(tensor)
          : !arePlain(arguments[i])) {
        return false;
      }
    }
    for (int i : roles.selectors()) {
      if ((arguments[i] instanceof Device device && !Guard.selects(device))
          || (arguments[i] instanceof Layout layout && !Guard.selects(layout))) {
        return false;
      }
    }
    return true;
  }

  void markWritten(@Nullable Object[] arguments) {
    if (roles.mutable().length > 0) {
      targetsIn(arguments).forEach(target -> target.storage().markWritten());
    }
  }

  public List<Tensor> tensorsIn(@Nullable Object[] arguments) {
    return tensorsAt(roles.tensors(), arguments);
  }

  /** The tensors that the call writes to. */
  public List<Tensor> targetsIn(@Nullable Object[] arguments) {
    return tensorsAt(roles.mutable(), arguments);
  }

  /** The arguments with each tensor replaced; the same array if none is. */
  @Nullable Object[] mapTensors(@Nullable Object[] arguments, UnaryOperator<Tensor> replace) {
    @Nullable Object[] mapped = arguments;
    for (int i : roles.tensors()) {
      Object value = Tensors.map(arguments[i], replace);
      if (value != arguments[i]) {
        mapped = mapped == arguments ? arguments.clone() : mapped;
        mapped[i] = value;
      }
    }
    return mapped;
  }

  private static boolean arePlain(@Nullable Object list) {
    return list == null || Tensors.in(list).stream().allMatch(Handles::isPlain);
  }

  private static List<Tensor> tensorsAt(int[] positions, @Nullable Object[] arguments) {
    List<Tensor> tensors = new ArrayList<>();
    for (int i : positions) {
      Tensors.collect(arguments[i], tensors);
    }
    return tensors;
  }

  @Override
  public String toString() {
    return schema.toString();
  }
}
