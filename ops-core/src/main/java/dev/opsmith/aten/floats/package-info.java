/**
 * The float32 arithmetic that several kernels share. Each vector loop gives its scalar loop's bits.
 */
@NullMarked
package dev.opsmith.aten.floats;

import org.jspecify.annotations.NullMarked;
