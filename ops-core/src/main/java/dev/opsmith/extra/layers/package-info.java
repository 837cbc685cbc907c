/**
 * The patterns by which programs come to call fused layers, and the operators that replace them.
 */
@NullMarked
@ParamDoc(
    name = "kernelSize",
    text =
        "the size of a window, as one number for the height and one for the width, or one"
            + " for both")
@ParamDoc(
    name = "stride",
    text = "the distance between windows, as one number for each spatial dimension or one for all")
@ParamDoc(
    name = "padding",
    text =
        "the number of zeros that are added on each side, as one number for each spatial"
            + " dimension or one for all")
@ParamDoc(
    name = "dilation",
    text =
        "the distance between the elements of a window, as one number for each spatial"
            + " dimension or one for all")
@ParamDoc(
    name = "groups",
    text =
        "the number of groups into which the input and output channels are divided; each"
            + " output reads only the inputs of its own group")
@ParamDoc(
    name = "ceilMode",
    text =
        "whether the number of windows is rounded up instead of down, so that the last"
            + " window may reach past the edge")
@ParamDoc(
    name = "scale",
    text = "the factor by which the dot products of queries and keys are multiplied")
@ParamDoc(
    name = "eps",
    text = "a small number that is added to the variance, to avoid a division by zero")
package dev.opsmith.extra.layers;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
