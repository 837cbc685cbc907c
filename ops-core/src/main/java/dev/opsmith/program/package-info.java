/**
 * Loads, runs and saves models that were exported from PyTorch or traced from Java functions. Start
 * at {@link dev.opsmith.program.Program}.
 */
@NullMarked
package dev.opsmith.program;

import org.jspecify.annotations.NullMarked;
