/**
 * Linear algebra on real matrices and batches of them. The decompositions are computed in double
 * precision.
 */
@NullMarked
package dev.opsmith.aten.linalg;

import org.jspecify.annotations.NullMarked;
