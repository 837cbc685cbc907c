/** The operators that make complex tensors and take them apart. */
@NullMarked
package dev.opsmith.aten.complex;

import org.jspecify.annotations.NullMarked;
