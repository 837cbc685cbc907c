/** Built-in operators that work element by element. */
@NullMarked
@ParamDoc(name = "other", text = "the second operand, which is broadcast with {@code self}")
package dev.opsmith.aten.pointwise;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
