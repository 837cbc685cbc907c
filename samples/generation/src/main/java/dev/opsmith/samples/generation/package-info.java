/** Generates text with a decoder that PyTorch exported. */
@NullMarked
package dev.opsmith.samples.generation;

import org.jspecify.annotations.NullMarked;
