/** Built-in matrix products and convolutions. */
@NullMarked
@ParamDoc(
    name = "stride",
    text =
        "the step between neighbouring positions of the kernel, as one number for each"
            + " spatial dimension or one for all")
@ParamDoc(
    name = "padding",
    text =
        "the number of zeros that are added at both ends of the input, as one number for"
            + " each spatial dimension or one for all")
@ParamDoc(
    name = "dilation",
    text =
        "the spacing between the elements of the kernel, where 1 means no gaps, as one"
            + " number for each spatial dimension or one for all")
@ParamDoc(
    name = "groups",
    text =
        "the number of groups that the input and output channels are split into, which"
            + " must divide both counts; each output channel sees only the input channels of its"
            + " group")
package dev.opsmith.aten.products;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
