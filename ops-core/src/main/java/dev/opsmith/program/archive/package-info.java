/** The files that programs come in: PyTorch's, and our own. */
@NullMarked
package dev.opsmith.program.archive;

import org.jspecify.annotations.NullMarked;
