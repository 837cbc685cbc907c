/** Tensors in files: NumPy's {@code .npy}, and safetensors. */
@NullMarked
package dev.opsmith.io;

import org.jspecify.annotations.NullMarked;
