/** The notation of {@code @Shape}, and its rules. Not public API. */
@NullMarked
package dev.opsmith.notation;

import org.jspecify.annotations.NullMarked;
