/**
 * Tensors and operators. {@link dev.opsmith.Ops} has the built-in operators, and {@link
 * dev.opsmith.Operators} finds any by name.
 */
@NullMarked
@OpLibrary(value = "aten", facade = "Ops")
package dev.opsmith;

import dev.opsmith.annotation.OpLibrary;
import org.jspecify.annotations.NullMarked;
