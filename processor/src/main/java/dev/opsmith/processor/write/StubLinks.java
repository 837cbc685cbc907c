package dev.opsmith.processor.write;

import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Reference;
import dev.opsmith.processor.model.Stub;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Says where the references in one kernel's comment lead from its stubs. */
record StubLinks(Library library, Map<String, Reference> references) {
  /** Returns the target of a link, unless the library's users could not follow one. */
  Optional<String> target(String text) {
    Reference reference = references.get(text);
    if (reference instanceof Reference.ToKernel kernel) {
      return library.operators().stream()
          .filter(each -> each.kernel().link().equals(kernel.link()) && !each.stubs().isEmpty())
          .findFirst()
          .map(each -> to(each.fullStub()));
    } else if (reference instanceof Reference.ToStub stub) {
      return stubFor(stub).map(this::to);
    }
    return reference instanceof Reference.ToElement element && !element.target().isEmpty()
        ? Optional.of(element.target())
        : Optional.empty();
  }

  /** Returns the value of a constant. */
  Optional<String> value(String text) {
    return references.get(text) instanceof Reference.ToElement element && !element.value().isEmpty()
        ? Optional.of(element.value())
        : Optional.empty();
  }

  /** Only the built-in comments name the facade, because they also stand on {@code Tensor}. */
  String to(Stub stub) {
    LibraryName name = library.name();
    return (name.isBuiltIn() ? name.facade().simpleName() : "") + "#" + stub.signature();
  }

  /** Without brackets, a name stands for the full stub of the first overload that has it. */
  private Optional<Stub> stubFor(Reference.ToStub wanted) {
    List<String> parameters = wanted.parameters();
    return library.operators().stream()
        .filter(each -> !each.stubs().isEmpty())
        .flatMap(each -> parameters == null ? Stream.of(each.fullStub()) : each.allStubs().stream())
        .filter(
            stub ->
                stub.name().equals(wanted.name())
                    && (parameters == null
                        || stub.signature()
                            .replaceAll("[^(,.]*\\.", "")
                            .equals(stub.name() + "(" + String.join(",", parameters) + ")")))
        .findFirst();
  }
}
