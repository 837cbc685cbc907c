package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** What dropout left of a tensor, and which elements it kept. */
public record Dropped(@Name("") Tensor output, @Name("") Tensor mask) {}
