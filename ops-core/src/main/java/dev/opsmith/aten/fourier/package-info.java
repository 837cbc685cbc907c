/** Discrete Fourier transforms, of any length. */
@NullMarked
package dev.opsmith.aten.fourier;

import org.jspecify.annotations.NullMarked;
