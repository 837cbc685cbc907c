package dev.opsmith.state;

/** Something that the gradient layer keeps on a storage or a tensor, and that only it reads. */
public interface GradientState {}
