package dev.opsmith.processor.model;

import dev.opsmith.declaration.Finding;

/** A finding, and the declaration that it is about. */
public record Problem(Declaration declaration, Finding finding) {}
