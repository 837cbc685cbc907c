/** The arithmetic of shapes and strides. */
@NullMarked
package dev.opsmith.shape;

import org.jspecify.annotations.NullMarked;
