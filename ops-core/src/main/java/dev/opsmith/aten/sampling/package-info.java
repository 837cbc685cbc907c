/** Built-in operators that draw random values. */
@NullMarked
package dev.opsmith.aten.sampling;

import org.jspecify.annotations.NullMarked;
