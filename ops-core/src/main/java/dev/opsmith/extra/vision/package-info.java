/**
 * The operators of detection models. A box is its left, top, right and bottom, as in torchvision.
 */
@NullMarked
package dev.opsmith.extra.vision;

import org.jspecify.annotations.NullMarked;
