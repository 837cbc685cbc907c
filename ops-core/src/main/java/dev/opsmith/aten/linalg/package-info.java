/**
 * Linear algebra on real matrices and batches of them. The decompositions are computed in double
 * precision.
 */
@NullMarked
@ParamDoc(
    name = "a",
    text =
        "a float32 or float64 square matrix, or a batch of them, of shape {@code [..., n," + " n]}")
@ParamDoc(
    name = "self",
    text =
        "a float32 or float64 square matrix, or a batch of them, of shape {@code [..., n," + " n]}")
@ParamDoc(
    name = "checkErrors",
    text =
        "whether to throw an exception for a singular matrix, instead of only reporting"
            + " it in {@code info}")
package dev.opsmith.aten.linalg;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
