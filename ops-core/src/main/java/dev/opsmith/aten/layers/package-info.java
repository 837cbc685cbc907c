/** The built-in layers and losses of neural networks. */
@NullMarked
@ParamDoc(
    name = "reduction",
    text =
        "how the losses are combined: 0 keeps each one, 1 takes their mean, and 2 takes"
            + " their sum")
@ParamDoc(
    name = "eps",
    text = "a small number that is added to the variance, to avoid a division by zero")
@ParamDoc(name = "cudnnEnabled", text = "has no effect; it is there to match PyTorch's schema")
@ParamDoc(
    name = "ceilMode",
    text =
        "whether the number of windows is rounded up instead of down, so that the last"
            + " window may reach past the edge")
@ParamDoc(
    name = "countIncludePad",
    text = "whether the zeros of the padding count as elements when a window's mean is taken")
@ParamDoc(
    name = "divisorOverride",
    text =
        "the number by which each window's sum is divided, which must not be 0; null means"
            + " the number of elements in the window")
package dev.opsmith.aten.layers;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
