/** Built-in operators whose result shares its argument's storage. */
@NullMarked
package dev.opsmith.aten.views;

import org.jspecify.annotations.NullMarked;
