/**
 * The algorithms behind {@code FloatMath} and {@code DoubleMath}.
 *
 * <p>Each is written once, as scalar Java. The processor compiles it as it does a pointwise body,
 * and the vector loops are made from that, so both round alike. The code must therefore keep to
 * what the processor can compile. A vector computes both sides of a branch, so the costly steps
 * stand outside the branches. A call of {@code StrictMath} marks a slow path: a vector that needs
 * it is left to the scalar code.
 *
 * <p>Unless a comment says otherwise, a polynomial interpolates the function that its comment names
 * at the Chebyshev points of its interval.
 */
@NullMarked
package dev.opsmith.math;

import org.jspecify.annotations.NullMarked;
