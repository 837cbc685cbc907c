/** The records in which built-in operators return several results. */
@NullMarked
package dev.opsmith.result;

import org.jspecify.annotations.NullMarked;
