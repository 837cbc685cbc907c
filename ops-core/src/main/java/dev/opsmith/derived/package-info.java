/**
 * What the run time derives from a compiled pointwise body: its gradients, and a body for other
 * backends.
 */
@NullMarked
package dev.opsmith.derived;

import org.jspecify.annotations.NullMarked;
