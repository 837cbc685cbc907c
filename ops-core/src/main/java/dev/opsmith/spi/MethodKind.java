package dev.opsmith.spi;

/** What an {@code @Op} method is. */
public enum MethodKind {
  /** The CPU's kernel. */
  KERNEL,
  /** A composite's body. */
  COMPOSITE,
  /** The body of a composite that has a CPU kernel too. */
  FUSED
}
