/**
 * Built-in operators that make tensors. The dtype is float32 unless it is given or follows from an
 * argument, and {@code pin_memory} is ignored.
 */
@NullMarked
@ParamDoc(name = "size", text = "the shape of the result")
@ParamDoc(name = "dtype", text = "the dtype of the result; null means float32")
@ParamDoc(
    name = "layout",
    text = "the layout of the result, which must be {@code STRIDED}; null means the same")
@ParamDoc(
    name = "memoryFormat",
    text =
        "the order of the result's elements in its storage; null or {@code PRESERVE} keeps"
            + " the order of {@code self}")
package dev.opsmith.aten.factories;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
