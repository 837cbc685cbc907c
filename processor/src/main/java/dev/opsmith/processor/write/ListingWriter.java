package dev.opsmith.processor.write;

import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.expression.PointwiseBodies;
import dev.opsmith.listing.ListedBodies;
import dev.opsmith.listing.Listing;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.ExtensionEntry.Kind;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.processor.model.Stub;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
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

  /**
   * Takes null for a compilation that only extends other libraries, and a way to find their
   * overloads.
   */
  public static Listing listing(
      @Nullable Library library,
      List<ExtensionEntry> contributions,
      Function<String, @Nullable KnownOperator> targets) {
    Map<String, List<ExtensionEntry>> byOperator = new TreeMap<>();
    for (ExtensionEntry entry : contributions) {
      entry
          .operators()
          .forEach(name -> byOperator.computeIfAbsent(name, key -> new ArrayList<>()).add(entry));
    }
    List<Listing.Overload> overloads = library == null ? List.of() : overloads(library, byOperator);
    overloads.forEach(each -> byOperator.remove(each.name()));
    List<Listing.Extended> extended = new ArrayList<>();
    byOperator.forEach((name, own) -> extended.add(extended(name, targets.apply(name), own)));
    List<String> backends =
        methods(contributions, Kind.BACKEND).stream()
            .map(Listing.Method::subject)
            .distinct()
            .toList();
    if (library == null) {
      return new Listing("", "", "", "", overloads, extended, backends);
    }
    LibraryName name = library.name();
    return new Listing(
        name.namespace(),
        name.part(),
        name.facade().canonicalName(),
        name.declaredOn(),
        overloads,
        extended,
        backends);
  }

  private static Listing.Extended extended(
      String name, @Nullable KnownOperator target, List<ExtensionEntry> own) {
    return new Listing.Extended(
        name,
        target == null ? null : target.schema(),
        target == null ? List.of() : target.formerNames(),
        methods(own, Kind.KERNEL),
        methods(own, Kind.DERIVATIVE),
        methods(own, Kind.PATTERN),
        methods(own, Kind.INTERCEPTOR));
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
    Map<String, ListedBodies> bodiesByLoop = new HashMap<>();
    Set<String> composites =
        library.operators().stream()
            .map(Operator::kernel)
            .filter(kernel -> kernel.body() instanceof Body.Composite)
            .map(Kernel::link)
            .collect(Collectors.toSet());
    for (Operator operator : library.operators()) {
      Schema schema = operator.schema();
      List<ExtensionEntry> added = byOperator.getOrDefault(schema.name(), List.of());
      boolean hasFormula =
          withFormulas.stream()
              .anyMatch(each -> each.equals(schema) || OperatorVariants.isFormOf(schema, each));
      ListedBodies bodies =
          operator.kernel().body() instanceof Body.Pointwise body
              ? bodiesByLoop.computeIfAbsent(
                  body.loop().name(), name -> withConsequences(body.compiled(), schema))
              : ListedBodies.NONE;
      overloads.add(
          declared(
                  operator,
                  library.tagsOf(operator).withDefaults(schema),
                  bodies,
                  composites.contains(operator.kernel().link()))
              .with(
                  methods(added, Kind.KERNEL),
                  methods(added, Kind.DERIVATIVE),
                  methods(added, Kind.PATTERN),
                  hasFormula || !bodies.gradients().isEmpty()));
    }
    return overloads;
  }

  /** Adds the gradients and the primitives that follow from the expressions. */
  private static ListedBodies withConsequences(ListedBodies listed, Schema schema) {
    PointwiseBodies bodies = PointwiseBodies.parse(listed.expressions());
    return new ListedBodies(
        listed.bodies(),
        listed.uses(),
        listed.expressions(),
        bodies.differentiable().stream()
            .map(position -> schema.arguments().get(position).name())
            .toList(),
        bodies.primitives().map(List::copyOf).orElse(List.of()));
  }

  /** Returns what the {@code @Op} method alone says. */
  private static Listing.Overload declared(
      Operator operator, OperatorTags tags, ListedBodies bodies, boolean isOfComposite) {
    Kernel kernel = operator.kernel();
    Listing.Method method =
        new Listing.Method(
            (operator.isComposite() ? RuntimeClasses.BACKEND : RuntimeClasses.CPU).canonicalName(),
            kernel.reference(),
            kernel.source().file(),
            kernel.source().line(),
            /* forRemoval= */ false,
            kernel.parameters().stream().map(Kernel.Parameter::name).toList(),
            operator.result());
    return new Listing.Overload(
        operator.schema(),
        PlainText.summary(kernel),
        new OverloadDocs(operator).plain(),
        kernel.source().javadoc(),
        kernel.source().imports(),
        operator.isComposite(),
        /* sparse= */ false,
        isOfComposite
            && !tags.has(Tag.NON_DIFFERENTIABLE)
            && OperatorVariants.mapsTensors(operator.schema()),
        tags,
        kernel.shapes(),
        constants(operator),
        kernel.lifecycle(),
        bodies,
        List.of(method),
        List.of(),
        List.of(),
        operator.allStubs().stream().map(Stub::signature).toList());
  }

  /** Returns the constants of each enum argument, as a saved program holds them. */
  private static Map<String, List<String>> constants(Operator operator) {
    Map<String, List<String>> constants = new LinkedHashMap<>();
    for (int i = 0; i < operator.kernel().parameters().size(); i++) {
      JavaType type = operator.kernel().parameters().get(i).type();
      if (type.kind() == JavaKind.ENUM) {
        constants.put(
            operator.schema().arguments().get(i).name(),
            type.members().stream().map(each -> each.toLowerCase(Locale.ROOT)).sorted().toList());
      }
    }
    return constants;
  }

  private static List<Listing.Method> methods(List<ExtensionEntry> entries, Kind kind) {
    return entries.stream()
        .filter(each -> each.kind() == kind)
        .map(ListingWriter::method)
        .sorted(Comparator.comparing(Listing.Method::subject))
        .toList();
  }

  private static Listing.Method method(ExtensionEntry entry) {
    String subject =
        entry.kind() == Kind.INTERCEPTOR ? entry.method().replaceFirst("#.*", "") : entry.subject();
    return new Listing.Method(
        subject, entry.method(), entry.source(), entry.line(), entry.forRemoval(), List.of(), "");
  }
}
