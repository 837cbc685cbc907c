/** The built-in layers and losses of neural networks. */
@NullMarked
package dev.opsmith.aten.layers;

import org.jspecify.annotations.NullMarked;
