/**
 * Models that PyTorch exported, and functions that were traced here, ready to run, save and send.
 */
@NullMarked
package dev.opsmith.program;

import org.jspecify.annotations.NullMarked;
