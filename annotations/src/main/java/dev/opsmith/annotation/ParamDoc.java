package dev.opsmith.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a parameter once for all the operators that have it.
 *
 * <pre>
 * &#64;ParamDoc(name = "dim", text = "the dimension to reduce; -1 is the last")
 * final class Reductions { ... }
 * </pre>
 *
 * <p>The processor puts the text into the Javadoc of the stubs, and into the listing. A kernel's
 * own {@code @param} tag takes precedence. If there is none, the processor looks for this
 * annotation on the kernel's class, then on the enclosing classes, then on its package, and finally
 * next to the library's {@link OpLibrary}.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
@Repeatable(ParamDoc.List.class)
public @interface ParamDoc {
  /** The parameter's name in Java, such as {@code memoryFormat}. */
  String name();

  /**
   * The description, as you would write it after the name in a {@code @param} tag. It may contain
   * HTML and inline {@code code} tags.
   */
  String text();

  /** The container for repeated {@link ParamDoc} annotations. The compiler adds it for you. */
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.PACKAGE})
  @interface List {
    /** The descriptions. */
    ParamDoc[] value();
  }
}
