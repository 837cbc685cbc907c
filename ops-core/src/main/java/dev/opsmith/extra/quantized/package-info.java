/** Layers whose weights are integers, and the patterns by which programs come to call them. */
@NullMarked
package dev.opsmith.extra.quantized;

import org.jspecify.annotations.NullMarked;
