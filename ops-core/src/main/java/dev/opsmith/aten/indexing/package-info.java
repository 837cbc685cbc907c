/** Built-in operators that read or write at positions which tensors give. */
@NullMarked
package dev.opsmith.aten.indexing;

import org.jspecify.annotations.NullMarked;
