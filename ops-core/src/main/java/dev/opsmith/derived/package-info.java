/**
 * What the run time derives from a declaration: a compiled body's gradients and its form for other
 * backends, checks of shapes, and out and in-place variants.
 */
@NullMarked
package dev.opsmith.derived;

import org.jspecify.annotations.NullMarked;
