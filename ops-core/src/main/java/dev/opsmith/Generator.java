package dev.opsmith;

import dev.opsmith.state.DrawDetector;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;

/**
 * A source of random numbers for operators. It is safe to share between threads, but is not
 * suitable for cryptography.
 *
 * <pre>{@code
 * Tensor picks = weights.multinomial(3, true, Generator.seeded(42));
 * }</pre>
 *
 * <p>Within one release of Opsmith, the same seed and sequence of calls give the same numbers on
 * every machine and JVM. The numbers do not depend on the tensors' strides, the number of threads,
 * the state of the JIT or the Vector API. <b>They may change between releases</b> as the algorithms
 * improve, but their distribution does not. They differ from the numbers that PyTorch draws from
 * the same seed.
 */
public final class Generator implements RandomGenerator {
  /** The step of SplitMix64 (Steele, Lea and Flood, 2014). */
  private static final long STEP = 0x9e3779b97f4a7c15L;

  private static final Generator GLOBAL = seeded(ThreadLocalRandom.current().nextLong());

  private final AtomicLong state = new AtomicLong();

  private Generator() {}

  /** Returns a new generator whose numbers are determined by the seed. */
  public static Generator seeded(long seed) {
    Generator generator = new Generator();
    generator.reseed(seed);
    return generator;
  }

  /**
   * Returns the generator that operators use when the caller does not pass one. Its seed differs in
   * each process.
   */
  public static Generator global() {
    return GLOBAL;
  }

  /** Resets this generator, so that it gives the same numbers as a new one with this seed. */
  public void reseed(long seed) {
    state.set(mix(seed));
  }

  @Override
  public long nextLong() {
    DrawDetector.noteDraw();
    return mix(state.addAndGet(STEP));
  }

  /**
   * Draws one random key, passes it to {@code work}, and returns the result. A kernel gets all the
   * random numbers that it needs by passing the key to {@link #bits}. If {@code work} throws, the
   * draw is undone, so a rejected call does not change later random numbers.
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
   * Returns the 64 random bits at a position in the sequence that a key determines. You can read
   * positions in any order, so a kernel's result need not depend on how it splits its work among
   * threads. You can also use the bits as the key of another sequence. The algorithm is SplitMix64.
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
