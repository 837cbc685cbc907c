/** Element-wise work that ATen's composites would do in several passes. */
@NullMarked
package dev.opsmith.extra.fused;

import org.jspecify.annotations.NullMarked;
