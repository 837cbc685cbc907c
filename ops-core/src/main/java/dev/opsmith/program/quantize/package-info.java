/** Quantizes the weights of a program while they are read. */
@NullMarked
package dev.opsmith.program.quantize;

import org.jspecify.annotations.NullMarked;
