/**
 * The rules by which an annotated method becomes a schema, shared by the processor, the run time
 * and the command-line tool. Not public API.
 */
@NullMarked
package dev.opsmith.declaration;

import org.jspecify.annotations.NullMarked;
