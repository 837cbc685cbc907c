/** From the compiler's elements, and from the previous build's listing, to the model. */
@NullMarked
package dev.opsmith.processor.read;

import org.jspecify.annotations.NullMarked;
