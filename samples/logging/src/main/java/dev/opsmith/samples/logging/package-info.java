/** Logs every operator of a small model. */
@NullMarked
package dev.opsmith.samples.logging;

import org.jspecify.annotations.NullMarked;
