/** A library with a pointwise operator and a composite one. */
@NullMarked
package dev.opsmith.samples.layers;

import org.jspecify.annotations.NullMarked;
