/** Special functions. They are computed in double precision, one element at a time. */
@NullMarked
@ParamDoc(name = "self", text = "the points at which the function is evaluated")
@ParamDoc(name = "x", text = "the points at which the function is evaluated")
package dev.opsmith.aten.special;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
