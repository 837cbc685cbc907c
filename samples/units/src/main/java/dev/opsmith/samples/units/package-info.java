/** Tensors with units, which refuse to add metres to seconds. */
@NullMarked
package dev.opsmith.samples.units;

import org.jspecify.annotations.NullMarked;
