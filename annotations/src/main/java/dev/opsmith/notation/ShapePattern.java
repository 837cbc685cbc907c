package dev.opsmith.notation;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What one {@code @Shape} says of a tensor. It prints as it is parsed.
 *
 * @param dtype the name of a dtype or of a parameter; empty if none is declared
 * @param hasLeading whether {@code ...} stands before the sizes
 */
public record ShapePattern(String dtype, boolean hasLeading, List<Size> sizes) {
  public static final String LEADING = "...";

  /** Throws a {@code SyntaxException} that says where the text is wrong. */
  public static ShapePattern parse(String text) {
    return new ShapeParser(text).pattern();
  }

  /** Returns the names of its sizes, with {@link #LEADING} first if it has that. */
  public List<String> names() {
    return Stream.concat(
            hasLeading ? Stream.of(LEADING) : Stream.empty(),
            sizes.stream()
                .flatMap(Size::leaves)
                .filter(Size.Named.class::isInstance)
                .map(Size::toString))
        .toList();
  }

  /** Returns whether one of its sizes is {@code _}, or is computed from that. */
  public boolean hasUnknownSize() {
    return !sizes.stream().allMatch(Size::isKnown);
  }

  public ShapePattern renamed(UnaryOperator<String> rename) {
    return new ShapePattern(
        rename.apply(dtype),
        hasLeading,
        sizes.stream().map(size -> size.with(name -> new Size.Named(rename.apply(name)))).toList());
  }

  @Override
  public String toString() {
    StringJoiner text =
        dtype.isEmpty() ? new StringJoiner(" ") : new StringJoiner(" ", dtype + "[", "]");
    if (hasLeading) {
      text.add(LEADING);
    }
    sizes.forEach(size -> text.add(size.toString()));
    return text.toString();
  }
}
