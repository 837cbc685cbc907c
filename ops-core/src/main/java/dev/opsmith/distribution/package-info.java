/** Probability distributions over tensors. */
@NullMarked
package dev.opsmith.distribution;

import org.jspecify.annotations.NullMarked;
