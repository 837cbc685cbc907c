package dev.opsmith.state;

/** Marks a storage that has no elements. Its {@code toString} says why. */
public interface Placeholder {}
