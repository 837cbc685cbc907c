package dev.opsmith.listing;

import java.util.List;

/**
 * What a listing says about the bodies of a pointwise operator. {@code docs/listing.md} has the
 * meaning of each component.
 */
public record ListedBodies(
    List<Entry> bodies,
    List<String> uses,
    String expressions,
    List<String> gradients,
    List<String> primitives) {
  /** Stands for an operator that is not pointwise, or that was built by the first release. */
  public static final ListedBodies NONE =
      new ListedBodies(List.of(), List.of(), "", List.of(), List.of());

  /** The reason under a compiler such as ECJ. */
  public static final String NOT_SHOWN = "this compiler does not show bodies to a processor";

  /**
   * The body for one type of element.
   *
   * @param reason why it was not compiled; empty if it was
   * @param source the file with that reason, which may be a helper's
   * @param line 0 if it is not known
   */
  public record Entry(String type, boolean replacesMath, String reason, String source, int line) {
    public static Entry compiled(String type, boolean replacesMath) {
      return new Entry(type, replacesMath, "", "", 0);
    }

    public static Entry refused(String type, String reason, String source, int line) {
      return new Entry(type, false, reason, source, line);
    }

    public boolean isCompiled() {
      return reason.isEmpty();
    }

    /** Returns the reason with its place. */
    public String obstacle() {
      return source.isEmpty()
          ? reason
          : reason + " (" + source + (line > 0 ? ":" + line : "") + ")";
    }
  }

  /** Returns false if nothing can be concluded from them, because the compiler showed none. */
  public boolean areKnown() {
    return bodies.stream().noneMatch(body -> body.reason().equals(NOT_SHOWN));
  }

  public boolean areCompiled() {
    return !bodies.isEmpty() && bodies.stream().allMatch(Entry::isCompiled);
  }
}
