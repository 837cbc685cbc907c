/** Built-in operators that move elements, written once for every dtype. */
@NullMarked
package dev.opsmith.aten.copies;

import org.jspecify.annotations.NullMarked;
