/**
 * The form into which the processor compiles a pointwise body, and the passes over it that both the
 * processor and the run time need.
 */
@NullMarked
package dev.opsmith.expression;

import org.jspecify.annotations.NullMarked;
