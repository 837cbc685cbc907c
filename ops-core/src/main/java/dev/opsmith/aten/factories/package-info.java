/**
 * Built-in operators that make tensors. The dtype is float32 unless it is given or follows from an
 * argument, and {@code pin_memory} is ignored.
 */
@NullMarked
package dev.opsmith.aten.factories;

import org.jspecify.annotations.NullMarked;
