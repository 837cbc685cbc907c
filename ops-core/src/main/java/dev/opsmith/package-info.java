/**
 * Tensors and operators. {@link dev.opsmith.Ops} has the built-in operators, and {@link
 * dev.opsmith.Operators} finds any by name.
 */
@NullMarked
@OpLibrary(value = "aten", facade = "Ops")
@Tags({Tag.PURE, Tag.KEEPS_NO_REFERENCES, Tag.CHECKS_BEFORE_WRITING, Tag.TAKES_SMALL_INTEGERS})
@ParamDoc(name = "self", text = "the input tensor")
@ParamDoc(name = "dim", text = "the dimension to work along; -1 is the last")
@ParamDoc(
    name = "keepdim",
    text = "whether each reduced dimension stays in the result, with size 1")
@ParamDoc(
    name = "out",
    text = "the tensor that receives the result; it is resized if it has no elements")
@ParamDoc(name = "dtype", text = "the dtype of the result")
@ParamDoc(name = "layout", text = "the layout of the result; null means strided")
@ParamDoc(name = "device", text = "the device of the result; null means the CPU")
@ParamDoc(name = "pinMemory", text = "is there for the sake of PyTorch's schema, and has no effect")
@ParamDoc(name = "memoryFormat", text = "the order of the result's elements in its storage")
@ParamDoc(
    name = "generator",
    text = "the source of random numbers; null means the global generator")
@ParamDoc(name = "gradOutput", text = "the gradient of the result of the forward operator")
package dev.opsmith;

import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import org.jspecify.annotations.NullMarked;
