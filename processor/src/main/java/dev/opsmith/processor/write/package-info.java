/** From the model to the text of the generated files. */
@NullMarked
package dev.opsmith.processor.write;

import org.jspecify.annotations.NullMarked;
