/** A backend on OpenBLAS, with its tensors in native memory. */
@NullMarked
package dev.opsmith.samples.blas;

import org.jspecify.annotations.NullMarked;
