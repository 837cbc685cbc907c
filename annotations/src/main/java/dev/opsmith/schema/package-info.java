/** PyTorch's schema language as an immutable model. Start at {@link dev.opsmith.schema.Schema}. */
@NullMarked
package dev.opsmith.schema;

import org.jspecify.annotations.NullMarked;
