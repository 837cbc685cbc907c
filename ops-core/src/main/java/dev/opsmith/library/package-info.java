/** Finds and loads libraries, their operators, and what other jars add to them. */
@NullMarked
package dev.opsmith.library;

import org.jspecify.annotations.NullMarked;
