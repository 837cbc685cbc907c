package dev.opsmith.cli;

import dev.opsmith.Call;
import dev.opsmith.Device;
import dev.opsmith.Interceptor;
import dev.opsmith.Operator;
import dev.opsmith.Scope;
import dev.opsmith.Storage;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.derived.PortableBody;
import dev.opsmith.derived.Variants;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.expression.PrimitiveForm;
import dev.opsmith.library.Backends;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.program.archive.Archive;
import dev.opsmith.program.graph.Linker;
import dev.opsmith.program.graph.Plan;
import dev.opsmith.schema.Type;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the kernels that a backend lacks for one model. It runs the model on the Meta backend, and
 * takes each call apart as the dispatcher would for that backend.
 */
@SuppressWarnings("try") // A scope is only opened and closed.
final class ModelKernels implements Interceptor {

  private final Catalog catalog;
  private final String backend;
  private final KernelDependencies dependencies;
  private final Set<String> lacked = new TreeSet<>();
  private int depth;

  ModelKernels(Catalog catalog, String backend, KernelDependencies dependencies) {
    this.catalog = catalog;
    this.backend = backend;
    this.dependencies = dependencies;
  }

  /**
   * Reads no weights. If the model cannot run without data, this says so and errs towards more
   * kernels.
   */
  Set<String> lackedFor(Archive archive, Map<String, Operator> bindings, PrintWriter notes) {
    Linker linker = new Linker(archive.graph().keepingDtypes(), bindings);
    if (!linker.missing().isEmpty()) {
      throw new IllegalArgumentException(
          "the model needs operators that no library has: "
              + String.join(", ", linker.missing())
              + "; add a --library, or --bind them");
    }
    Plan plan = linker.link();
    List<Storage> storages =
        archive.blobs().stream()
            .map(blob -> Storage.allocate(Device.META, blob.dtype(), blob.size()))
            .toList();
    try (Scope scope = Interceptor.install(this)) {
      plan.run(plan.graph().weightsOver(storages), SampleInputs.of(plan.graph()));
    } catch (UnsupportedOperationException | IllegalArgumentException e) {
      notes.println(
          "The model does not run on the Meta backend, so this list has all that its operators could need: "
              + String.valueOf(e.getMessage())
                  .lines()
                  .findFirst()
                  .orElse("")
                  .replaceAll("\\p{Cc}", "?"));
      plan.graph().operators().keySet().forEach(this::addAllThatMayBeNeeded);
    }
    return lacked;
  }

  @Override
  public @Nullable Object intercept(Call given) {
    // The graph names the CPU, where it was exported. The calls inside composites follow their
    // tensors.
    Call call = depth == 0 && takesDevice(given) ? given.with("device", Device.META) : given;
    boolean isOnBackend =
        call.arguments().contains(Device.META)
            || call.tensors().stream().anyMatch(each -> each.device().equals(Device.META));
    boolean hasKernel =
        catalog.find(call.operator().name()).flatMap(each -> each.kernelFor(backend)).isPresent();
    depth++;
    try {
      if (!isOnBackend || hasKernel) {
        return call.proceed();
      } else if (call.operator().isComposite()) {
        return call.decompose();
      }
      Object result = call.proceed();
      follow((RegisteredOperator) call.operator(), call.arguments().toArray());
      return result;
    } finally {
      depth--;
    }
  }

  private void follow(RegisteredOperator operator, @Nullable Object[] arguments) {
    OperatorDefinition definition = operator.definition();
    OperatorCall call = OperatorCall.of(operator, definition, arguments);
    OperatorDefinition functional = definition.derivableFrom();
    ExtensionMethod portable = definition.portableKernel(Backends.META);
    Optional<PortableBody> body = PortableBody.of(call, Backends.META);
    // The calls that an interceptor makes itself are hidden from it, unless it is installed again.
    try (Scope scope = Interceptor.install(this)) {
      if (functional != null && !functional.isComposite()) {
        operator.callOther(functional, Variants.functionalCall(call, functional).arguments());
        addAllThatMayBeNeeded(PrimitiveForm.COPY);
      } else if (portable != null && portable.names().equals(definition.binder().names())) {
        portable.invokeFor(definition.name(), portable.names(), arguments);
      } else if (body.isPresent()
          && !dependencies.lackedBy(definition.name()).contains(definition.name())) {
        body.get().operators().forEach(this::addAllThatMayBeNeeded);
        addAllThatMayBeNeeded(PrimitiveForm.COPY);
      } else {
        addAllThatMayBeNeeded(definition.name());
      }
    }
  }

  private void addAllThatMayBeNeeded(String operator) {
    lacked.addAll(dependencies.lackedBy(operator));
  }

  private static boolean takesDevice(Call call) {
    return call.operator().schema().arguments().stream()
        .anyMatch(each -> each.name().equals("device") && each.type().kind() == Type.Kind.DEVICE);
  }
}
