/** Reading JSON that may be corrupt. */
@NullMarked
package dev.opsmith.io.json;

import org.jspecify.annotations.NullMarked;
