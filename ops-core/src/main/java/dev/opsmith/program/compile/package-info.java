/**
 * Compiles the calls of a program for the types of one run: typing, the passes, the memory plan,
 * and the steps that result.
 */
@NullMarked
package dev.opsmith.program.compile;

import org.jspecify.annotations.NullMarked;
