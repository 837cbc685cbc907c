/** Built-in matrix products and convolutions. */
@NullMarked
package dev.opsmith.aten.products;

import org.jspecify.annotations.NullMarked;
