/** Reading JSON that may be corrupt. */
@NullMarked
package dev.opsmith.json;

import org.jspecify.annotations.NullMarked;
