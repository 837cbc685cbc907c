/** Special functions. They are computed in double precision, one element at a time. */
@NullMarked
package dev.opsmith.aten.special;

import org.jspecify.annotations.NullMarked;
