/** Fine-tunes a transformer that PyTorch exported. */
@NullMarked
package dev.opsmith.samples.finetuning;

import org.jspecify.annotations.NullMarked;
