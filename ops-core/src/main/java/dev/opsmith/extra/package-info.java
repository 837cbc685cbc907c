/**
 * The library {@code opsmith}, which has the built-in operators that are not ATen's. Their stubs
 * are in {@link dev.opsmith.extra.OpsmithOps}.
 */
@NullMarked
@OpLibrary("opsmith")
@Tags({Tag.PURE, Tag.KEEPS_NO_REFERENCES, Tag.CHECKS_BEFORE_WRITING, Tag.TAKES_SMALL_INTEGERS})
@ParamDoc(name = "self", text = "the input tensor")
package dev.opsmith.extra;

import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import org.jspecify.annotations.NullMarked;
