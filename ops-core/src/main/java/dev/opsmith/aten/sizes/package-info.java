/** Arithmetic on sizes and positions, for operators of several families. */
@NullMarked
package dev.opsmith.aten.sizes;

import org.jspecify.annotations.NullMarked;
