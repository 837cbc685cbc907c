package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** The output of dropout, and a mask that shows which elements it kept. */
public record DropoutResult(@Name("") Tensor output, @Name("") Tensor mask) {}
