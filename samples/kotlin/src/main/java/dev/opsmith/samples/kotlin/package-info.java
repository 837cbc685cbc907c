/** An operator that is declared in Java, for the Kotlin code of the same project to call. */
@NullMarked
@OpLibrary("fit")
package dev.opsmith.samples.kotlin;

import dev.opsmith.annotation.OpLibrary;
import org.jspecify.annotations.NullMarked;
