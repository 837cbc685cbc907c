/**
 * Tensors and operators. {@link dev.opsmith.Ops} has the built-in operators, and {@link
 * dev.opsmith.Operators} finds any by name.
 */
@NullMarked
@OpLibrary(value = "aten", facade = "Ops")
@Tags({Tag.PURE, Tag.KEEPS_NO_REFERENCES, Tag.CHECKS_BEFORE_WRITING, Tag.TAKES_SMALL_INTEGERS})
package dev.opsmith;

import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import org.jspecify.annotations.NullMarked;
