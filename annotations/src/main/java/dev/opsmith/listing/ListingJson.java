package dev.opsmith.listing;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.Deprecation;
import dev.opsmith.declaration.Lifecycle;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.listing.Listing.Extended;
import dev.opsmith.listing.Listing.Method;
import dev.opsmith.listing.Listing.Overload;
import dev.opsmith.notation.DeclaredShapes;
import dev.opsmith.notation.ShapePattern;
import dev.opsmith.schema.Schema;
import dev.opsmith.syntax.JsonErrors;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code operators.json}. */
public final class ListingJson {
  /** The version of the format that is written, and the newest that is read. */
  private static final int FORMAT = 1;

  private static final Gson GSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

  private ListingJson() {}

  public static String write(Listing listing) {
    return GSON.toJson(
            new Members()
                .put("format", FORMAT)
                .put("namespace", listing.namespace())
                .putIfAny("part", listing.part())
                .putIfAny("facade", listing.facade())
                .putIfAny("declaredOn", listing.declaredOn())
                .put("operators", listing.overloads().stream().map(ListingJson::json).toList())
                .put("extends", listing.extended().stream().map(ListingJson::json).toList())
                .put("backends", listing.backends())
                .values)
        + "\n";
  }

  /** Returns an array of these entries. */
  public static String write(List<Overload> overloads) {
    return GSON.toJson(overloads.stream().map(ListingJson::json).toList());
  }

  /** Throws an {@code IOException} that says what is wrong, whatever the text is. */
  public static Listing parse(String text) throws IOException {
    try {
      if (!(JsonParser.parseString(text) instanceof JsonObject json) || !has(json, "format")) {
        throw new IOException("it has no \"format\", and so is no operators.json");
      }
      if (json.get("format").getAsInt() > FORMAT) {
        throw new IOException(
            "it has format %s, and this release reads %s; upgrade Opsmith"
                .formatted(json.get("format"), FORMAT));
      }
      required(json, "operators");
      return new Listing(
          text(json, "namespace"),
          text(json, "part"),
          text(json, "facade"),
          text(json, "declaredOn"),
          objects(json, "operators", ListingJson::overload),
          objects(json, "extends", ListingJson::extended),
          strings(json, "backends"));
    } catch (JsonParseException e) {
      throw new IOException("it is not JSON: " + JsonErrors.reason(e), e);
    } catch (IllegalStateException | IllegalArgumentException | UnsupportedOperationException e) {
      throw new IOException("it is no operators.json: %.200s".formatted(e.getMessage()), e);
    }
  }

  private static Map<String, Object> json(Overload overload) {
    return new Members()
        .put("name", overload.name())
        .put("schema", overload.schema().toString())
        .put("summary", overload.summary())
        .putIfAny("documentation", json(overload.documentation()))
        .put("javadoc", overload.javadoc())
        .putIfAny("imports", overload.imports())
        .put("composite", overload.composite())
        .put("sparse", overload.sparse())
        .put("differentiable", overload.differentiable())
        .put("tags", overload.tags().own())
        .put("argumentTags", overload.tags().arguments())
        .putIfAny("shapes", json(overload.shapes()))
        .putIfAny("constants", overload.constants())
        .putIfAny("constantsForRemoval", overload.lifecycle().constantsForRemoval())
        .putIfAny("formerly", overload.lifecycle().formerNames())
        .putIfAny("deprecated", json(overload.lifecycle().deprecation()))
        .putIfAny("pointwise", json(overload.pointwise()))
        .put("kernels", json("backend", overload.kernels()))
        .put("derivatives", json("wrt", overload.derivatives()))
        .putIfAny("patterns", json("shapes", overload.patterns()))
        .put("stubs", overload.stubs())
        .values;
  }

  private static Map<String, Object> json(Extended extended) {
    return new Members()
        .put("name", extended.name())
        .putIfAny("schema", Objects.toString(extended.schema(), ""))
        .putIfAny("formerly", extended.formerNames())
        .put("kernels", json("backend", extended.kernels()))
        .put("derivatives", json("wrt", extended.derivatives()))
        .putIfAny("patterns", json("shapes", extended.patterns()))
        .putIfAny("interceptors", json("class", extended.interceptors()))
        .values;
  }

  private static Map<String, Object> json(@Nullable Deprecation deprecation) {
    return deprecation == null
        ? Map.of()
        : new Members()
            .put("since", deprecation.since())
            .put("forRemoval", deprecation.forRemoval())
            .values;
  }

  private static Map<String, Object> json(Documentation documentation) {
    return new Members()
        .putIfAny("description", documentation.description())
        .putIfAny("parameters", documentation.parameters())
        .putIfAny("returns", documentation.returns())
        .values;
  }

  private static Map<String, Object> json(DeclaredShapes shapes) {
    Members arguments = new Members();
    shapes.arguments().forEach((name, shape) -> arguments.put(name, shape.toString()));
    return new Members()
        .putIfAny("arguments", arguments.values)
        .putIfAny("results", shapes.results().stream().map(ShapePattern::toString).toList())
        .values;
  }

  private static Map<String, Object> json(ListedBodies pointwise) {
    return pointwise.bodies().isEmpty()
        ? Map.of()
        : new Members()
            .put("compiled", pointwise.areCompiled())
            .put("bodies", pointwise.bodies().stream().map(ListingJson::json).toList())
            .put("gradients", pointwise.gradients())
            .put("primitives", pointwise.primitives())
            .put("uses", pointwise.uses())
            .put("expressions", pointwise.expressions())
            .values;
  }

  private static Map<String, Object> json(ListedBodies.Entry body) {
    return new Members()
        .put("type", body.type())
        .put("compiled", body.isCompiled())
        .putIfAny("replacesMath", body.replacesMath())
        .putIfAny("reason", body.reason())
        .putIfAny("source", body.source())
        .putIfAny("line", body.line())
        .values;
  }

  private static List<Map<String, Object>> json(String subject, List<Method> methods) {
    return methods.stream().map(method -> json(subject, method)).toList();
  }

  private static Map<String, Object> json(String subject, Method method) {
    return new Members()
        .put(subject, method.subject())
        .put("method", method.name())
        .put("source", method.source())
        .putIfAny("line", method.line())
        .putIfAny("forRemoval", method.forRemoval())
        .putIf(!method.returns().isEmpty(), "parameters", method.parameters())
        .putIfAny("returns", method.returns())
        .values;
  }

  private static Overload overload(JsonObject json) {
    return new Overload(
        Schema.parse(required(json, "schema").getAsString()),
        text(json, "summary"),
        documentation(object(json, "documentation")),
        text(json, "javadoc"),
        strings(json, "imports"),
        flag(json, "composite"),
        flag(json, "sparse"),
        flag(json, "differentiable"),
        tags(json),
        shapes(object(json, "shapes")),
        lists(json, "constants"),
        lifecycle(json),
        pointwise(object(json, "pointwise")),
        methods(json, "kernels", "backend"),
        methods(json, "derivatives", "wrt"),
        methods(json, "patterns", "shapes"),
        strings(json, "stubs"));
  }

  private static Extended extended(JsonObject json) {
    return new Extended(
        required(json, "name").getAsString(),
        has(json, "schema") ? Schema.parse(text(json, "schema")) : null,
        strings(json, "formerly"),
        methods(json, "kernels", "backend"),
        methods(json, "derivatives", "wrt"),
        methods(json, "patterns", "shapes"),
        methods(json, "interceptors", "class"));
  }

  private static Lifecycle lifecycle(JsonObject json) {
    JsonObject deprecated = object(json, "deprecated");
    return new Lifecycle(
        strings(json, "formerly"),
        has(json, "deprecated")
            ? new Deprecation(text(deprecated, "since"), flag(deprecated, "forRemoval"))
            : null,
        strings(json, "constantsForRemoval"));
  }

  private static Documentation documentation(JsonObject json) {
    JsonObject listed = object(json, "parameters");
    Map<String, String> parameters = new LinkedHashMap<>();
    listed.keySet().forEach(name -> parameters.put(name, text(listed, name)));
    return new Documentation(text(json, "description"), parameters, text(json, "returns"));
  }

  private static DeclaredShapes shapes(JsonObject json) {
    JsonObject listed = object(json, "arguments");
    Map<String, ShapePattern> arguments = new LinkedHashMap<>();
    listed.keySet().forEach(name -> arguments.put(name, ShapePattern.parse(text(listed, name))));
    return new DeclaredShapes(
        arguments, strings(json, "results").stream().map(ShapePattern::parse).toList());
  }

  private static ListedBodies pointwise(JsonObject json) {
    List<ListedBodies.Entry> bodies =
        objects(
            json,
            "bodies",
            each ->
                new ListedBodies.Entry(
                    text(each, "type"),
                    flag(each, "replacesMath"),
                    text(each, "reason"),
                    text(each, "source"),
                    line(each)));
    return new ListedBodies(
        bodies,
        strings(json, "uses"),
        text(json, "expressions"),
        strings(json, "gradients"),
        strings(json, "primitives"));
  }

  private static int line(JsonObject json) {
    return has(json, "line") ? json.get("line").getAsInt() : 0;
  }

  private static OperatorTags tags(JsonObject json) {
    Map<String, Set<ArgumentTag>> arguments = new HashMap<>();
    lists(json, "argumentTags")
        .forEach((name, tags) -> arguments.put(name, OperatorTags.named(ArgumentTag.class, tags)));
    return new OperatorTags(OperatorTags.named(Tag.class, strings(json, "tags")), arguments);
  }

  private static List<Method> methods(JsonObject json, String name, String subject) {
    return objects(
        json,
        name,
        each ->
            new Method(
                required(each, subject).getAsString(),
                text(each, "method"),
                text(each, "source"),
                line(each),
                flag(each, "forRemoval"),
                strings(each, "parameters"),
                text(each, "returns")));
  }

  private static Map<String, List<String>> lists(JsonObject json, String name) {
    JsonObject all = object(json, name);
    Map<String, List<String>> lists = new LinkedHashMap<>();
    all.keySet().forEach(key -> lists.put(key, strings(all, key)));
    return lists;
  }

  private static JsonObject object(JsonObject json, String name) {
    return has(json, name) ? json.get(name).getAsJsonObject() : new JsonObject();
  }

  private static <T> List<T> objects(JsonObject json, String name, Function<JsonObject, T> reader) {
    return elements(json, name).map(each -> reader.apply(each.getAsJsonObject())).toList();
  }

  private static List<String> strings(JsonObject json, String name) {
    return elements(json, name).map(JsonElement::getAsString).toList();
  }

  /** Gson 2.8.9, which an application may force on us, has no {@code asList}. */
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

  private static boolean has(JsonObject json, String name) {
    return json.has(name) && !json.get(name).isJsonNull();
  }

  /** The members of an object that is being written. */
  private static final class Members {
    private static final Set<Object> NOTHING = Set.of("", 0, false, List.of(), Map.of());
    final Map<String, Object> values = new LinkedHashMap<>();

    Members put(String name, Object value) {
      values.put(name, value);
      return this;
    }

    Members putIf(boolean isWanted, String name, Object value) {
      return isWanted ? put(name, value) : this;
    }

    Members putIfAny(String name, Object value) {
      return putIf(!NOTHING.contains(value), name, value);
    }
  }
}
