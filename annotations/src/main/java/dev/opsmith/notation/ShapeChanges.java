package dev.opsmith.notation;

import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where an overload's new shapes refuse a call that its old ones took, or give it another
 * result. The old shapes stand for every such call, so the new ones are matched against them as
 * they would be against tensors.
 */
public final class ShapeChanges {
  /** A break, with the key that accepts it. */
  public record Break(String key, String reason) {}

  /** What each name of the new shapes is, in the old shapes' terms. */
  private final Map<String, List<Size>> bound = new HashMap<>();

  private final List<Break> breaks = new ArrayList<>();
  private int unknowns;

  private ShapeChanges() {}

  public static List<Break> between(
      Schema oldSchema, DeclaredShapes old, Schema newSchema, DeclaredShapes now) {
    ShapeChanges changes = new ShapeChanges();
    Map<String, Type> oldTypes = new HashMap<>();
    oldSchema.arguments().forEach(each -> oldTypes.put(each.name(), each.type()));
    for (Argument argument : newSchema.arguments()) {
      String name = argument.name();
      if (ShapeRules.isInteger(argument.type())) {
        changes.bound.put(
            name, List.of(oldTypes.containsKey(name) ? new Size.Named(name) : changes.unknown()));
      }
    }
    now.arguments()
        .forEach(
            (name, shape) -> {
              Type type = oldTypes.get(name);
              if (type != null) {
                changes.compareArgument(name, type, old.arguments().get(name), shape);
              }
            });
    if (changes.breaks.isEmpty() && old.results().size() == now.results().size()) {
      changes.compareResults(old.results(), now.results());
    }
    return changes.breaks;
  }

  private void compareArgument(
      String name, Type type, @Nullable ShapePattern old, ShapePattern now) {
    // Two elements of a list show whether the new shape ties them together.
    if (!takes(now, old) || (type.isList() && !takes(now, old))) {
      breaks.add(
          new Break(
              "shape:" + name,
              "the shape of '%s' was %s, and is narrowed to %s"
                  .formatted(
                      name,
                      old == null ? "any" : DeclaredShapes.inBrackets(old),
                      DeclaredShapes.inBrackets(now))));
    }
  }

  private boolean takes(ShapePattern now, @Nullable ShapePattern old) {
    List<Size> given = old == null ? List.of(unknown()) : sizesOf(old);
    int leading = given.size() - now.sizes().size();
    int open = old == null || old.hasLeading() ? 1 : 0;
    boolean fits =
        (now.dtype().isEmpty() || (old != null && now.dtype().equals(old.dtype())))
            && (now.hasLeading()
                ? leading >= open && bind(ShapePattern.LEADING, given.subList(0, leading))
                : leading == 0 && open == 0);
    for (int i = 0; fits && i < now.sizes().size(); i++) {
      Size wanted = now.sizes().get(i);
      Size size = given.get(leading + i);
      fits =
          wanted instanceof Size.Named named
              ? bind(named.name(), List.of(size))
              : wanted instanceof Size.Any || wanted.equals(size);
    }
    return fits;
  }

  private void compareResults(List<ShapePattern> old, List<ShapePattern> now) {
    for (int i = 0; i < old.size(); i++) {
      if (!givesTheSame(now.get(i), old.get(i))) {
        breaks.add(
            new Break(
                "shape",
                "the shape of its result was %s, and is %s"
                    .formatted(
                        DeclaredShapes.inBrackets(old.get(i)),
                        DeclaredShapes.inBrackets(now.get(i)))));
      }
    }
  }

  private boolean givesTheSame(ShapePattern now, ShapePattern old) {
    List<Size> before = withLeading(old);
    List<Size> after =
        new ArrayList<>(now.hasLeading() ? boundTo(ShapePattern.LEADING) : List.of());
    now.sizes().forEach(size -> after.add(size.with(name -> boundTo(name).get(0))));
    return now.dtype().equals(old.dtype())
        && after.size() == before.size()
        && IntStream.range(0, after.size())
            .allMatch(i -> before.get(i) instanceof Size.Any || before.get(i).equals(after.get(i)));
  }

  private List<Size> boundTo(String name) {
    return bound.getOrDefault(name, List.of(unknown()));
  }

  private boolean bind(String name, List<Size> sizes) {
    return bound.computeIfAbsent(name, first -> sizes).equals(sizes);
  }

  private List<Size> sizesOf(ShapePattern old) {
    return withLeading(old).stream()
        .map(size -> size instanceof Size.Any ? unknown() : size)
        .toList();
  }

  private static List<Size> withLeading(ShapePattern shape) {
    List<Size> sizes = new ArrayList<>(shape.sizes());
    if (shape.hasLeading()) {
      sizes.add(0, new Size.Named(ShapePattern.LEADING));
    }
    return sizes;
  }

  /** Returns a size that is equal to no other. */
  private Size unknown() {
    return new Size.Named("#" + unknowns++);
  }
}
