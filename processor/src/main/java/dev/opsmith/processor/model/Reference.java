package dev.opsmith.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a reference in a kernel's Javadoc stands for. */
public sealed interface Reference {
  /** An {@code @Op} method, as {@link Kernel#link} has it. */
  record ToKernel(String link) implements Reference {}

  /**
   * The library's facade, which does not exist yet, or one of its stubs.
   *
   * @param name empty for the facade itself
   * @param parameters the simple names of the types; null if the reference has no brackets
   */
  record ToStub(String name, @Nullable List<String> parameters) implements Reference {}

  /**
   * Any other class or member.
   *
   * @param target its qualified name for a link; empty if a library's users cannot see it
   * @param value a constant's value as Java source; otherwise empty
   */
  record ToElement(String target, String value) implements Reference {}
}
