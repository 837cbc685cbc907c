/** Built-in operators that sum up, rank or scan a tensor along its dimensions. */
@NullMarked
package dev.opsmith.aten.reductions;

import org.jspecify.annotations.NullMarked;
