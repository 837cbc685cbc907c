package dev.opsmith.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Tells later compilations about a library. It stands on a generated class whose name follows from
 * the namespace, because a processor can find a class in a jar but not a resource.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface LibraryMetadata {
  /** The qualified name of the library's facade. */
  String facade();
}
