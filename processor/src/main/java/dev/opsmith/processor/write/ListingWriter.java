package dev.opsmith.processor.write;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.opsmith.declaration.Forms;
import dev.opsmith.processor.model.Contribution;
import dev.opsmith.processor.model.Core;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.Listing;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.Stub;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code schemas.txt} and {@code operators.json}; {@code docs/listing.md} has the formats.
 */
public final class ListingWriter {
  private ListingWriter() {}

  public static String schemas(Library library) {
    return library.operators().stream()
        .map(operator -> operator.schema() + "\n")
        .collect(Collectors.joining());
  }

  /** Takes null for a compilation that only extends other libraries. */
  public static String json(@Nullable Library library, List<Contribution> contributions) {
    Map<String, List<Contribution>> byOperator = new TreeMap<>();
    contributions.stream()
        .filter(each -> !each.operator().isEmpty())
        .forEach(
            each ->
                byOperator.computeIfAbsent(each.operator(), name -> new ArrayList<>()).add(each));
    JsonObject json = new JsonObject();
    json.addProperty("format", Listing.FORMAT);
    json.addProperty("namespace", library == null ? "" : library.name().namespace());
    JsonArray operators = new JsonArray();
    if (library != null) {
      json.addProperty("facade", library.name().facade().canonicalName());
      if (!library.name().declaredOn().isEmpty()) {
        json.addProperty("declaredOn", library.name().declaredOn());
      }
      List<Schema> withFormulas =
          library.operators().stream()
              .map(Operator::schema)
              .filter(schema -> has(byOperator.get(schema.name()), Contribution.Kind.DERIVATIVE))
              .toList();
      for (Operator operator : library.operators()) {
        operators.add(
            operator(
                operator,
                Objects.requireNonNullElse(byOperator.remove(operator.schema().name()), List.of()),
                withFormulas));
      }
    }
    json.add("operators", operators);
    JsonArray extended = new JsonArray();
    byOperator.forEach(
        (name, own) -> {
          JsonObject entry = new JsonObject();
          entry.addProperty("name", name);
          addContributions(entry, new JsonArray(), own);
          extended.add(entry);
        });
    json.add("extends", extended);
    json.add(
        "backends",
        strings(
            contributions.stream()
                .filter(each -> each.kind() == Contribution.Kind.BACKEND)
                .map(Contribution::subject)
                .distinct()
                .sorted()));
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(json) + "\n";
  }

  private static JsonObject operator(
      Operator operator, List<Contribution> contributions, List<Schema> withFormulas) {
    Schema schema = operator.schema();
    JsonObject json = new JsonObject();
    json.addProperty("name", schema.name());
    json.addProperty("schema", schema.toString());
    json.addProperty("summary", Summary.of(operator.kernel().source().javadoc()));
    json.addProperty("javadoc", operator.kernel().source().javadoc());
    json.addProperty("composite", operator.isComposite());
    json.addProperty(
        "sparse",
        contributions.stream().anyMatch(each -> each.isKernel(schema.name(), Core.SPARSE_CPU)));
    json.addProperty(
        "differentiable",
        (operator.isComposite() && !operator.disclaimsGradient() && Forms.mapsTensors(schema))
            || has(contributions, Contribution.Kind.DERIVATIVE)
            || withFormulas.stream().anyMatch(functional -> Forms.isFormOf(schema, functional)));
    Kernel kernel = operator.kernel();
    JsonObject declared =
        place(
            "backend",
            (operator.isComposite() ? Core.BACKEND : Core.CPU).canonicalName(),
            kernel.reference(),
            kernel.source().file(),
            kernel.source().line());
    declared.add("parameters", strings(kernel.parameters().stream().map(Kernel.Parameter::name)));
    declared.addProperty("returns", operator.result());
    JsonArray kernels = new JsonArray();
    kernels.add(declared);
    addContributions(json, kernels, contributions);
    json.add("stubs", strings(operator.stubs().stream().map(Stub::signature)));
    return json;
  }

  private static void addContributions(
      JsonObject json, JsonArray kernels, List<Contribution> contributions) {
    JsonArray derivatives = new JsonArray();
    for (Contribution each :
        contributions.stream().sorted(Comparator.comparing(Contribution::subject)).toList()) {
      boolean isKernel = each.kind() == Contribution.Kind.KERNEL;
      (isKernel ? kernels : derivatives)
          .add(
              place(
                  isKernel ? "backend" : "wrt",
                  each.subject(),
                  each.method(),
                  each.source(),
                  each.line()));
    }
    json.add("kernels", kernels);
    json.add("derivatives", derivatives);
  }

  private static JsonObject place(
      String key, String subject, String method, String source, int line) {
    JsonObject json = new JsonObject();
    json.addProperty(key, subject);
    json.addProperty("method", method);
    json.addProperty("source", source);
    if (line > 0) {
      json.addProperty("line", line);
    }
    return json;
  }

  private static boolean has(@Nullable List<Contribution> contributions, Contribution.Kind kind) {
    return contributions != null && contributions.stream().anyMatch(each -> each.kind() == kind);
  }

  private static JsonArray strings(Stream<String> values) {
    JsonArray array = new JsonArray();
    values.forEach(array::add);
    return array;
  }
}
