package dev.opsmith.program.compile;

/** How far a program is rewritten. */
public enum Rewriting {
  /** Each call is made as it is written. Only the memory is planned. */
  NONE,

  /** Every pass runs, but no pattern is replaced. */
  WITHOUT_PATTERNS,

  FULL
}
