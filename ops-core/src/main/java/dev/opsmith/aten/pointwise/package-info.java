/** Built-in operators that work element by element. */
@NullMarked
package dev.opsmith.aten.pointwise;

import org.jspecify.annotations.NullMarked;
