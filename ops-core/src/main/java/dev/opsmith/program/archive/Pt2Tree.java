package dev.opsmith.program.archive;

import static dev.opsmith.program.archive.PythonPaths.named;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonPrimitive;
import dev.opsmith.io.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A leaf or a container among a model's arguments or results. It holds the leaves from {@code
 * first} up to {@code end}.
 */
record Pt2Tree(List<String> keys, List<Pt2Tree> children, int first, int end) {
  boolean isLeaf() {
    return children.isEmpty() && end > first;
  }

  /**
   * Returns a path such as {@code states.0} for each leaf that lies under a name, by the leaf's
   * position.
   */
  Map<Integer, String> paths() {
    Map<Integer, String> paths = new HashMap<>();
    addPaths(List.of(), paths);
    return paths;
  }

  private void addPaths(List<String> steps, Map<Integer, String> paths) {
    if (isLeaf() && steps.stream().anyMatch(step -> step.startsWith(named("")))) {
      paths.put(
          first,
          String.join(
              ".", steps.stream().map(step -> step.replaceFirst("^" + named(""), "")).toList()));
    }
    for (int i = 0; i < keys.size(); i++) {
      children
          .get(i)
          .addPaths(Stream.concat(steps.stream(), Stream.of(keys.get(i))).toList(), paths);
    }
  }

  static Pt2Tree read(Json module, Json spec, int first) throws IOException {
    if (!spec.has("type")) {
      return new Pt2Tree(List.of(), List.of(), first, first + 1);
    }
    List<Pt2Tree> children = new ArrayList<>();
    int end = first;
    for (Json item : spec.get("children_spec").items()) {
      Pt2Tree child = read(module, item, end);
      children.add(child);
      end = child.end();
    }
    List<String> keys = keys(module, spec, children.size());
    return new Pt2Tree(keys.size() == children.size() ? keys : List.of(), children, first, end);
  }

  /** The steps that lead to a container's children, as far as the archive tells. */
  private static List<String> keys(Json module, Json spec, int count) throws IOException {
    Json context = spec.get("context");
    return switch (spec.get("type").text()) {
      case "builtins.tuple", "builtins.list", "collections.deque" -> indices(count);
      case "builtins.dict", "collections.OrderedDict" -> steps(embedded("context", context));
      case "collections.defaultdict" -> steps(context.get("dict_context"));
      case "collections.namedtuple" ->
          steps(module.get("treespec_namedtuple_fields").get(context.text()).get("field_names"));
      default -> keysOfClass(context);
    };
  }

  /** A dataclass lists its fields, and then those that are None. Most others list their keys. */
  private static List<String> keysOfClass(Json context) {
    try {
      Json keys = embedded("context", context);
      Json names = keys.item(0).element().isJsonArray() ? keys.item(0) : keys;
      return names.list(name -> named(name.text()));
    } catch (IOException e) {
      // A class may put anything at all here.
      return List.of();
    }
  }

  private static List<String> steps(Json keys) throws IOException {
    return keys.list(
        key ->
            key.element() instanceof JsonPrimitive primitive && primitive.isString()
                ? named(key.text())
                : key.element().toString());
  }

  static List<String> indices(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  static Json embedded(String name, Json text) throws IOException {
    return Json.parse(name, text.text().getBytes(UTF_8));
  }
}
