/** The annotations that declare operators. Start at {@link dev.opsmith.annotation.Op}. */
@NullMarked
package dev.opsmith.annotation;

import org.jspecify.annotations.NullMarked;
