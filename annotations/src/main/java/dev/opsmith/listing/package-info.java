/** The contents of {@code operators.json}, which the processor writes and the tool reads. */
@NullMarked
package dev.opsmith.listing;

import org.jspecify.annotations.NullMarked;
