/**
 * Runs an expression over arrays: in an interpreter at first, and in classes that are generated for
 * it once it has been used enough to repay them. All of these give the same bits.
 */
@NullMarked
package dev.opsmith.loop;

import org.jspecify.annotations.NullMarked;
