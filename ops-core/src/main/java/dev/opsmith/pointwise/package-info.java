/**
 * What the ways of running a pointwise operator share: its rules for dtypes, and its compiled
 * bodies.
 */
@NullMarked
package dev.opsmith.pointwise;

import org.jspecify.annotations.NullMarked;
