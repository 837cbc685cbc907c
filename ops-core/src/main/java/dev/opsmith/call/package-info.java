/** A call on its way to a kernel, with what one look at its arguments has found. */
@NullMarked
package dev.opsmith.call;

import org.jspecify.annotations.NullMarked;
