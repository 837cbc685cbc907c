/** Rules over the model, a class for each. They know nothing of elements or of writing. */
@NullMarked
package dev.opsmith.processor.check;

import org.jspecify.annotations.NullMarked;
