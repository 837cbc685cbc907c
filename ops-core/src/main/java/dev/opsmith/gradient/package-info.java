/** Reverse-mode gradients: the history that calls leave, and the pass back through it. */
@NullMarked
package dev.opsmith.gradient;

import org.jspecify.annotations.NullMarked;
