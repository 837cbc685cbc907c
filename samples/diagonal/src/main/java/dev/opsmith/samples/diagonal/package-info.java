/** A diagonal matrix that stores only its diagonal, and goes wherever a tensor does. */
@NullMarked
package dev.opsmith.samples.diagonal;

import org.jspecify.annotations.NullMarked;
