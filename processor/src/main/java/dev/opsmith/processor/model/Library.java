package dev.opsmith.processor.model;

import java.util.List;

/**
 * What the writers write from.
 *
 * @param modular whether it is part of a named module
 * @param operators in the order of their schemas as strings
 */
public record Library(LibraryName name, boolean modular, List<Operator> operators) {}
