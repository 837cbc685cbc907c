/** Arithmetic on sizes, as a program with dynamic shapes does it. */
@NullMarked
package dev.opsmith.formula;

import org.jspecify.annotations.NullMarked;
