/** Arithmetic on sizes, as a program with dynamic shapes does it. */
@NullMarked
package dev.opsmith.program.expression;

import org.jspecify.annotations.NullMarked;
