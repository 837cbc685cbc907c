package dev.opsmith.processor.model;

import dev.opsmith.declaration.OperatorDraft;

/**
 * An {@code @Op} method, not yet checked.
 *
 * @param faulty whether reading it found an error. It is still checked, with a tensor standing in
 *     for each unsupported type, so that one compilation shows every mistake.
 */
public record Declaration(OperatorDraft draft, Kernel kernel, boolean faulty) {}
