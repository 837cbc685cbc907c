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
 * <p>The text goes into the Javadoc of the stubs, and into the listing. A kernel's own {@code
 * param} tag comes first. Without one, the processor looks on the kernel's class, on the classes
 * around that, on its package, and last beside the library's {@link OpLibrary}.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
@Repeatable(ParamDoc.List.class)
public @interface ParamDoc {
  /** The parameter's name in Java, such as {@code memoryFormat}. */
  String name();

  /** What would follow that name in a {@code param} tag. It may hold HTML and {@code code} tags. */
  String text();

  /** Holds several descriptions. The compiler writes it for you. */
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.PACKAGE})
  @interface List {
    /** The descriptions. */
    ParamDoc[] value();
  }
}
