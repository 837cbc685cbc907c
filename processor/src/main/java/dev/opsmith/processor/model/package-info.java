/** An immutable picture of a library, which holds none of the compiler's elements. */
@NullMarked
package dev.opsmith.processor.model;

import org.jspecify.annotations.NullMarked;
