/** Arithmetic on the sizes that callers give, which the kernels share. */
@NullMarked
package dev.opsmith.aten.sizes;

import org.jspecify.annotations.NullMarked;
