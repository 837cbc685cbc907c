package dev.opsmith;

import dev.opsmith.state.DrawDetector;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;

/**
 * The source of an operator's random numbers. It is safe to share between threads, and not fit for
 * cryptography.
 *
 * <p>Within one release of Opsmith, a seed and a sequence of calls give the same draws on every
 * machine and JVM: whatever the tensors' strides, the number of threads, the state of the JIT, and
 * with or without the Vector API. <b>The draws may change between releases</b>, as the algorithms
 * improve; their distribution does not. They are not the draws that PyTorch makes from that seed.
 */
public final class Generator implements RandomGenerator {
  /** The step of SplitMix64 (Steele, Lea and Flood, 2014). */
  private static final long STEP = 0x9e3779b97f4a7c15L;

  private static final Generator GLOBAL = seeded(ThreadLocalRandom.current().nextLong());

  private final AtomicLong state = new AtomicLong();

  private Generator() {}

  /** Returns a new generator whose draws follow from the seed. */
  public static Generator seeded(long seed) {
    Generator generator = new Generator();
    generator.reseed(seed);
    return generator;
  }

  /** Returns the generator of operators that are given none. Its seed differs in each process. */
  public static Generator global() {
    return GLOBAL;
  }

  /** Makes this generator continue as {@link #seeded} would begin. */
  public void reseed(long seed) {
    state.set(mix(seed));
  }

  @Override
  public long nextLong() {
    DrawDetector.noteDraw();
    return mix(state.addAndGet(STEP));
  }

  /**
   * Runs a kernel's work with one random key, from which {@link #bits} gives it all the numbers it
   * needs. If the work throws, the key is put back, so a refused call does not shift later draws.
   */
  public <T> T withKey(LongFunction<T> work) {
    DrawDetector.noteDraw();
    long taken = state.addAndGet(STEP);
    try {
      return work.apply(mix(taken));
    } catch (RuntimeException e) {
      // This fails if another thread has drawn since, when no order was promised anyway.
      state.compareAndSet(taken, taken - STEP);
      throw e;
    }
  }

  /**
   * Returns the 64 random bits at one position of the sequence that a key stands for. Positions can
   * be read in any order, so the result of a kernel need not depend on how it splits its work. The
   * bits can be the key of a further sequence. This is SplitMix64.
   */
  public static long bits(long key, long position) {
    return mix(key + position * STEP);
  }

  private static long mix(long value) {
    long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
