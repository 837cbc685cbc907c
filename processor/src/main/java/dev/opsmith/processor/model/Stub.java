package dev.opsmith.processor.model;

import java.util.List;

/**
 * One method of the facade.
 *
 * @param parameters the positions of the kernel's parameters that it takes; the rest get defaults
 * @param signature the name and the erased types, which no two stubs of a library share
 */
public record Stub(String name, List<Integer> parameters, String signature) {}
