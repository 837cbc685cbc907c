/**
 * JMH benchmarks, and {@link dev.opsmith.benchmarks.SideBySide}, which runs them beside their
 * peers.
 */
@NullMarked
package dev.opsmith.benchmarks;

import org.jspecify.annotations.NullMarked;
