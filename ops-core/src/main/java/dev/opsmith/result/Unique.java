package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * The distinct elements of a tensor. A component that the caller did not ask for is an empty
 * tensor.
 *
 * @param values the distinct elements
 * @param inverse for each element of the input, its position in {@code values}
 * @param counts how often each distinct element occurs
 */
public record Unique(@Name("") Tensor values, @Name("") Tensor inverse, @Name("") Tensor counts) {}
