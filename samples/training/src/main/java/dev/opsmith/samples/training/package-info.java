/** Trains the letter-pair model by gradient descent. */
@NullMarked
package dev.opsmith.samples.training;

import org.jspecify.annotations.NullMarked;
