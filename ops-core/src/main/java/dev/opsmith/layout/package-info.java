/** The arithmetic of shapes and strides. */
@NullMarked
package dev.opsmith.layout;

import org.jspecify.annotations.NullMarked;
