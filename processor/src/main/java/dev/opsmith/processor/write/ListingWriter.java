package dev.opsmith.processor.write;

import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.listing.Listing;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.ExtensionEntry.Kind;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.processor.model.Stub;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the model into what {@code schemas.txt} and {@code operators.json} hold. */
public final class ListingWriter {
  private ListingWriter() {}

  public static String schemas(Library library) {
    return library.operators().stream()
        .map(operator -> operator.schema() + "\n")
        .collect(Collectors.joining());
  }

  /** Takes null for a compilation that only extends other libraries. */
  public static Listing listing(@Nullable Library library, List<ExtensionEntry> contributions) {
    Map<String, List<ExtensionEntry>> byOperator =
        contributions.stream()
            .filter(each -> !each.operator().isEmpty())
            .collect(
                Collectors.groupingBy(ExtensionEntry::operator, TreeMap::new, Collectors.toList()));
    List<Listing.Overload> overloads = library == null ? List.of() : overloads(library, byOperator);
    overloads.forEach(each -> byOperator.remove(each.name()));
    List<Listing.Extended> extended = new ArrayList<>();
    byOperator.forEach(
        (name, own) ->
            extended.add(
                new Listing.Extended(
                    name, methods(own, Kind.KERNEL), methods(own, Kind.DERIVATIVE))));
    List<String> backends =
        methods(contributions, Kind.BACKEND).stream()
            .map(Listing.Method::subject)
            .distinct()
            .toList();
    if (library == null) {
      return new Listing("", "", "", overloads, extended, backends);
    }
    LibraryName name = library.name();
    return new Listing(
        name.namespace(),
        name.facade().canonicalName(),
        name.declaredOn(),
        overloads,
        extended,
        backends);
  }

  private static List<Listing.Overload> overloads(
      Library library, Map<String, List<ExtensionEntry>> byOperator) {
    List<Schema> withFormulas =
        library.operators().stream()
            .map(Operator::schema)
            .filter(
                each ->
                    !methods(byOperator.getOrDefault(each.name(), List.of()), Kind.DERIVATIVE)
                        .isEmpty())
            .toList();
    List<Listing.Overload> overloads = new ArrayList<>();
    for (Operator operator : library.operators()) {
      Schema schema = operator.schema();
      List<ExtensionEntry> added = byOperator.getOrDefault(schema.name(), List.of());
      boolean hasFormula =
          withFormulas.stream()
              .anyMatch(each -> each.equals(schema) || OperatorVariants.isFormOf(schema, each));
      overloads.add(
          declared(operator, library.tagsOf(operator).withDefaults(schema))
              .with(methods(added, Kind.KERNEL), methods(added, Kind.DERIVATIVE), hasFormula));
    }
    return overloads;
  }

  /** Returns what the {@code @Op} method alone says. */
  private static Listing.Overload declared(Operator operator, OperatorTags tags) {
    Kernel kernel = operator.kernel();
    Listing.Method method =
        new Listing.Method(
            (operator.isComposite() ? RuntimeClasses.BACKEND : RuntimeClasses.CPU).canonicalName(),
            kernel.reference(),
            kernel.source().file(),
            kernel.source().line(),
            kernel.parameters().stream().map(Kernel.Parameter::name).toList(),
            operator.result());
    return new Listing.Overload(
        operator.schema(),
        Summary.of(kernel.source().javadoc()),
        kernel.source().javadoc(),
        operator.isComposite(),
        /* sparse= */ false,
        operator.isComposite()
            && !tags.has(Tag.NON_DIFFERENTIABLE)
            && OperatorVariants.mapsTensors(operator.schema()),
        tags,
        List.of(method),
        List.of(),
        operator.stubs().stream().map(Stub::signature).toList());
  }

  private static List<Listing.Method> methods(List<ExtensionEntry> entries, Kind kind) {
    return entries.stream()
        .filter(each -> each.kind() == kind)
        .sorted(Comparator.comparing(ExtensionEntry::subject))
        .map(
            each ->
                new Listing.Method(
                    each.subject(), each.method(), each.source(), each.line(), List.of(), ""))
        .toList();
  }
}
