/** Optimizers, which update parameters from their gradients, and gradient clipping. */
@NullMarked
package dev.opsmith.optim;

import org.jspecify.annotations.NullMarked;
