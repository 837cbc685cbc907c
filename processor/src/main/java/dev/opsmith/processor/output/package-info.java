/** The build's output folders: what an earlier build left there, and putting files in. */
@NullMarked
package dev.opsmith.processor.output;

import org.jspecify.annotations.NullMarked;
