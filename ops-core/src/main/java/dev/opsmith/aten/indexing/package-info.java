/** Built-in operators that read or write at positions which tensors give. */
@NullMarked
@ParamDoc(name = "dim", text = "the dimension that the positions refer to; -1 is the last")
@ParamDoc(
    name = "src",
    text =
        "the values, with the dtype of {@code self}; it has as many dimensions as"
            + " {@code index}, and is at least as large in each")
@ParamDoc(
    name = "accumulate",
    text =
        "whether the values are added to the existing elements instead of replacing them,"
            + " so that all the values for a repeated position count")
@ParamDoc(
    name = "scaleGradByFreq",
    text =
        "whether the gradient of each row of the table is divided by the number of times"
            + " that its index occurs")
@ParamDoc(
    name = "sparse",
    text = "has no effect, because the gradient of the table is always dense")
package dev.opsmith.aten.indexing;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
