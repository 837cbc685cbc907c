/** Draws tokens from a language model's logits. */
@NullMarked
package dev.opsmith.extra.sampling;

import org.jspecify.annotations.NullMarked;
