/**
 * The patterns by which programs come to call fused layers, and the operators that replace them.
 */
@NullMarked
package dev.opsmith.extra.layers;

import org.jspecify.annotations.NullMarked;
