package dev.opsmith.processor.model;

import java.util.List;

/** What the writers write from. Operators are in the order of their schemas as strings. */
public record Library(LibraryName name, List<Operator> operators) {}
