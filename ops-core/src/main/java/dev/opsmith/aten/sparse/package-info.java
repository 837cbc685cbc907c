/**
 * Sparse tensors in coordinate form. Costs follow the number of stored values, and not the shape.
 */
@NullMarked
package dev.opsmith.aten.sparse;

import org.jspecify.annotations.NullMarked;
