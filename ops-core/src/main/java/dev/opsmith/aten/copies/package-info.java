/** Built-in operators that move elements, written once for every dtype. */
@NullMarked
@ParamDoc(name = "nonBlocking", text = "has no effect; it is there to match PyTorch's schema")
package dev.opsmith.aten.copies;

import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.NullMarked;
