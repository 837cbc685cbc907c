package dev.opsmith.program.archive;

import static dev.opsmith.program.archive.PythonPaths.named;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonPrimitive;
import dev.opsmith.io.json.Json;
import dev.opsmith.program.expression.SizeExpression;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a model's {@code forward} method, which may be nested in lists, dictionaries and
 * classes. The graph takes their leaves as its inputs, but a guard names a leaf by its path.
 */
final class Pt2Arguments {
  /**
   * One input of the graph.
   *
   * @param name what PyTorch calls it in the graph
   * @param shape empty unless it is a tensor
   * @param value null unless it is an integer
   */
  record Leaf(String name, List<SizeExpression> shape, @Nullable SizeExpression value) {
    /** An argument whose value was written into the graph. */
    static Leaf fixed(String name, Json argument) throws IOException {
      return new Leaf(
          name,
          List.of(),
          argument.has("as_int") ? SizeExpression.of(argument.get("as_int").whole()) : null);
    }
  }

  /**
   * A leaf, and the steps of a path that go on into it.
   *
   * @param rest such as {@code size()} and {@code 0}
   */
  record Found(Leaf leaf, List<String> rest) {}

  /** A leaf or a container, which holds the leaves from {@code first} up to {@code end}. */
  private record Tree(List<String> keys, List<Tree> children, int first, int end) {
    boolean isLeaf() {
      return children.isEmpty() && end > first;
    }
  }

  /** A strict export knows the leaves only as a list of this name. */
  private static final String FLAT = "flat_args";

  private final List<Leaf> leaves;
  private final Json module;
  private final List<String> parameters;
  private final Tree positional;
  private final Tree keywords;

  Pt2Arguments(Json module, List<Leaf> leaves) throws IOException {
    this.leaves = leaves;
    this.module = module;
    Json signature = module.get("module_call_graph").item(0).get("signature");
    Json spec = embedded("in_spec", signature.get("in_spec")).item(1).get("children_spec");
    this.positional = tree(spec.item(0), 0);
    this.keywords = tree(spec.item(1), positional.end());
    List<String> names =
        signature.has("forward_arg_names")
            ? signature.get("forward_arg_names").list(Json::text)
            : List.of();
    this.parameters =
        names.stream().limit(positional.children().size()).map(PythonPaths::named).toList();
    if (keywords.end() != leaves.size()) {
      throw spec.corrupt("has " + keywords.end() + " inputs, and the graph " + leaves.size());
    }
  }

  /** Follows a path that starts with a parameter's name. */
  Optional<Found> find(List<String> path) {
    String name = path.get(0);
    String next = path.size() > 1 ? path.get(1) : "";
    return into(positional, parameters.indexOf(name), path, 1)
        .or(() -> into(keywords, keywords.keys().indexOf(name), path, 1))
        // The items of *args are listed as args_0, args_1 and so on, and **kwargs is not listed.
        .or(() -> into(positional, parameters.lastIndexOf(name + "_" + next), path, 2))
        .or(() -> into(keywords, keywords.keys().indexOf(next), path, 2))
        .or(
            () ->
                name.equals(named(FLAT))
                    ? at(indices(leaves.size()).indexOf(next), path, 2)
                    : Optional.empty());
  }

  /** Goes on in a container's child, which the path's first steps have led to. */
  private Optional<Found> into(Tree container, int child, List<String> path, int taken) {
    if (child < 0) {
      return Optional.empty();
    }
    Tree tree = container.children().get(child);
    if (tree.isLeaf()) {
      return at(tree.first(), path, taken);
    } else if (taken == path.size()) {
      return Optional.empty();
    }
    int next = tree.keys().indexOf(path.get(taken));
    return next >= 0 ? into(tree, next, path, taken + 1) : byName(tree, path, taken + 1);
  }

  /**
   * A class of the user's own need not store its keys in the archive. Then all that is left is the
   * name that PyTorch made from the path. Different paths can give the same name, to which PyTorch
   * then adds a number, so the name is trusted only if no such twin exists.
   */
  private Optional<Found> byName(Tree tree, List<String> path, int taken) {
    for (int length = taken; length <= path.size(); length++) {
      String name =
          String.join(
                  "_",
                  path.subList(0, length).stream()
                      .map(step -> step.replaceFirst("^'", ""))
                      .toList())
              .replaceAll("\\W", "_")
              .toLowerCase(Locale.ROOT);
      int[] twins =
          IntStream.range(tree.first(), tree.end())
              .filter(i -> leaves.get(i).name().matches(name + "(_[0-9]+)?"))
              .toArray();
      if (twins.length == 1 && leaves.get(twins[0]).name().equals(name)) {
        return at(twins[0], path, length);
      }
    }
    return Optional.empty();
  }

  private Optional<Found> at(int leaf, List<String> path, int taken) {
    return leaf < 0
        ? Optional.empty()
        : Optional.of(new Found(leaves.get(leaf), path.subList(taken, path.size())));
  }

  private Tree tree(Json spec, int first) throws IOException {
    if (!spec.has("type")) {
      return new Tree(List.of(), List.of(), first, first + 1);
    }
    List<Tree> children = new ArrayList<>();
    int end = first;
    for (Json item : spec.get("children_spec").items()) {
      Tree child = tree(item, end);
      children.add(child);
      end = child.end();
    }
    List<String> keys = keys(spec, children.size());
    return new Tree(keys.size() == children.size() ? keys : List.of(), children, first, end);
  }

  /** The steps that lead to a container's children, as far as the archive tells. */
  private List<String> keys(Json spec, int count) throws IOException {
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

  private static List<String> indices(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  private static Json embedded(String name, Json text) throws IOException {
    return Json.parse(name, text.text().getBytes(UTF_8));
  }
}
