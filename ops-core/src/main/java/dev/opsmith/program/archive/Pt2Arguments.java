package dev.opsmith.program.archive;

import static dev.opsmith.program.archive.PythonPaths.named;

import dev.opsmith.io.json.Json;
import dev.opsmith.program.expression.SizeExpression;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  /** A strict export knows the leaves only as a list of this name. */
  private static final String FLAT = "flat_args";

  private final List<Leaf> leaves;

  private final List<String> parameters;
  private final Pt2Tree positional;
  private final Pt2Tree keywords;

  Pt2Arguments(Json module, List<Leaf> leaves) throws IOException {
    this.leaves = leaves;

    Json signature = module.get("module_call_graph").item(0).get("signature");
    Json spec = Pt2Tree.embedded("in_spec", signature.get("in_spec")).item(1).get("children_spec");
    this.positional = Pt2Tree.read(module, spec.item(0), 0);
    this.keywords = Pt2Tree.read(module, spec.item(1), positional.end());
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
                    ? at(Pt2Tree.indices(leaves.size()).indexOf(next), path, 2)
                    : Optional.empty());
  }

  /** Goes on in a container's child, which the path's first steps have led to. */
  private Optional<Found> into(Pt2Tree container, int child, List<String> path, int taken) {
    if (child < 0) {
      return Optional.empty();
    }
    Pt2Tree tree = container.children().get(child);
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
  private Optional<Found> byName(Pt2Tree tree, List<String> path, int taken) {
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

  /** Returns the path of each leaf that has one with a name in it, by the leaf's position. */
  Map<Integer, String> paths() {
    Map<Integer, String> paths = new HashMap<>(keywords.paths());
    if (parameters.size() == positional.children().size()) {
      paths.putAll(new Pt2Tree(parameters, positional.children(), 0, positional.end()).paths());
    }
    return paths;
  }
}
