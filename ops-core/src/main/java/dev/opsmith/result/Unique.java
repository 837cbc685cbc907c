package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * The distinct elements, where each input element is among them, and how often each occurs. A part
 * that was not asked for is empty.
 */
public record Unique(@Name("") Tensor values, @Name("") Tensor inverse, @Name("") Tensor counts) {}
