/** The tokens of the schema language: names, numbers and strings. Not public API. */
@NullMarked
package dev.opsmith.syntax;

import org.jspecify.annotations.NullMarked;
