/** Elements and files as bytes, for every format that holds tensors. */
@NullMarked
package dev.opsmith.io.binary;

import org.jspecify.annotations.NullMarked;
