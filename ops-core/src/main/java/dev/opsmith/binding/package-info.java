/** Matches Java values to a schema's arguments and returns. */
@NullMarked
package dev.opsmith.binding;

import org.jspecify.annotations.NullMarked;
