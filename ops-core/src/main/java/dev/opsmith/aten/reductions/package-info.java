/** Built-in operators that sum up, rank or scan a tensor along its dimensions. */
@NullMarked
@ParamDoc(
    name = "correction",
    text =
        "the number to subtract from the count of elements before dividing by it; null"
            + " means 1, which is Bessel's correction, and 0 gives the population variance")
package dev.opsmith.aten.reductions;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
