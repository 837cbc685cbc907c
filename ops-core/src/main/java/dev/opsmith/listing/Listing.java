package dev.opsmith.listing;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.opsmith.json.Json;
import dev.opsmith.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * One {@code operators.json}, or what a file of schemas has of one. {@code docs/listing.md} has the
 * format.
 *
 * @param facade empty if there are only schemas, or only extensions
 * @param extended what it gives the operators of other libraries
 */
public record Listing(
    String facade, List<Overload> overloads, List<Extended> extended, List<String> backends) {
  /** The newest format that can be read. */
  private static final int FORMAT = 1;

  private static final String SPARSE = "dev.opsmith.SparseCpu";

  /** An overload; the first kernel is its {@code @Op} method. */
  public record Overload(
      Schema schema,
      String summary,
      boolean composite,
      boolean sparse,
      boolean differentiable,
      List<Kernel> kernels,
      List<Formula> derivatives,
      List<String> stubs,
      String result) {
    public String name() {
      return schema.name();
    }

    /** With what another library adds. */
    public Overload with(
        List<Kernel> moreKernels, List<Formula> moreDerivatives, boolean hasGradient) {
      return new Overload(
          schema,
          summary,
          composite,
          sparse || moreKernels.stream().anyMatch(each -> each.backend().equals(SPARSE)),
          differentiable || hasGradient,
          Stream.concat(kernels.stream(), moreKernels.stream()).toList(),
          Stream.concat(derivatives.stream(), moreDerivatives.stream()).toList(),
          stubs,
          result);
    }

    public JsonObject toJson() {
      JsonObject json = new JsonObject();
      json.addProperty("name", name());
      json.addProperty("schema", schema.toString());
      json.addProperty("summary", summary);
      json.addProperty("composite", composite);
      json.addProperty("sparse", sparse);
      json.addProperty("differentiable", differentiable);
      json.add(
          "kernels",
          array(
              kernels.stream()
                  .map(
                      each ->
                          place(
                              "backend",
                              each.backend(),
                              each.method(),
                              each.source(),
                              each.line()))));
      json.add(
          "derivatives",
          array(
              derivatives.stream()
                  .map(
                      each ->
                          place("wrt", each.wrt(), each.method(), each.source(), each.line()))));
      json.add("stubs", array(stubs.stream().map(JsonPrimitive::new)));
      return json;
    }
  }

  /** A line of 0 is not known. */
  public record Kernel(String backend, String method, String source, int line) {}

  public record Formula(String wrt, String method, String source, int line) {}

  public record Extended(String name, List<Kernel> kernels, List<Formula> derivatives) {}

  public static Listing ofSchemas(List<Schema> schemas) {
    return new Listing(
        "",
        schemas.stream()
            .map(
                schema ->
                    new Overload(
                        schema, "", false, false, false, List.of(), List.of(), List.of(), ""))
            .toList(),
        List.of(),
        List.of());
  }

  /** Reads JSON, or throws with the cause in words. */
  public static Listing parse(String text) throws IOException {
    try {
      if (!(JsonParser.parseString(text) instanceof JsonObject json) || !has(json, "format")) {
        throw new IOException("it has no \"format\", and so is no operators.json");
      }
      if (json.get("format").getAsInt() > FORMAT) {
        throw new IOException(
            "its format is "
                + json.get("format")
                + ", and this release reads "
                + FORMAT
                + "; upgrade Opsmith");
      }
      required(json, "operators");
      return new Listing(
          text(json, "facade"),
          objects(json, "operators", Listing::overload),
          objects(
              json,
              "extends",
              each ->
                  new Extended(
                      required(each, "name").getAsString(), kernels(each), derivatives(each))),
          strings(json, "backends"));
    } catch (JsonParseException e) {
      throw new IOException("it is not JSON: " + Json.reason(e), e);
    } catch (IllegalStateException | IllegalArgumentException | UnsupportedOperationException e) {
      String cause = String.valueOf(e.getMessage());
      throw new IOException(
          "it is no operators.json: " + cause.substring(0, Math.min(200, cause.length())), e);
    }
  }

  public boolean hasOnlySchemas() {
    return facade.isEmpty() && extended.isEmpty() && backends.isEmpty();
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

  private static JsonArray array(Stream<JsonElement> elements) {
    JsonArray array = new JsonArray();
    elements.forEach(array::add);
    return array;
  }

  private static Overload overload(JsonObject json) {
    List<String> results = objects(json, "kernels", kernel -> text(kernel, "returns"));
    return new Overload(
        Schema.parse(required(json, "schema").getAsString()),
        text(json, "summary"),
        flag(json, "composite"),
        flag(json, "sparse"),
        flag(json, "differentiable"),
        kernels(json),
        derivatives(json),
        strings(json, "stubs"),
        results.isEmpty() ? "" : results.get(0));
  }

  private static List<Kernel> kernels(JsonObject json) {
    return objects(
        json,
        "kernels",
        each ->
            new Kernel(
                required(each, "backend").getAsString(),
                text(each, "method"),
                text(each, "source"),
                line(each)));
  }

  private static List<Formula> derivatives(JsonObject json) {
    return objects(
        json,
        "derivatives",
        each ->
            new Formula(text(each, "wrt"), text(each, "method"), text(each, "source"), line(each)));
  }

  private static <T> List<T> objects(JsonObject json, String name, Function<JsonObject, T> reader) {
    return elements(json, name).map(each -> reader.apply(each.getAsJsonObject())).toList();
  }

  private static List<String> strings(JsonObject json, String name) {
    return elements(json, name).map(JsonElement::getAsString).toList();
  }

  private static Stream<JsonElement> elements(JsonObject json, String name) {
    return has(json, name)
        ? StreamSupport.stream(json.get(name).getAsJsonArray().spliterator(), false)
        : Stream.empty();
  }

  private static JsonElement required(JsonObject json, String name) {
    if (!has(json, name)) {
      throw new IllegalArgumentException("\"" + name + "\" is missing");
    }
    return json.get(name);
  }

  private static String text(JsonObject json, String name) {
    return has(json, name) ? json.get(name).getAsString() : "";
  }

  private static boolean flag(JsonObject json, String name) {
    return has(json, name) && json.get(name).getAsBoolean();
  }

  private static int line(JsonObject json) {
    return has(json, "line") ? json.get("line").getAsInt() : 0;
  }

  private static boolean has(JsonObject json, String name) {
    return json.has(name) && !json.get(name).isJsonNull();
  }
}
