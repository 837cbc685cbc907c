package dev.opsmith.state;

import dev.opsmith.Storage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The element-wise work that a program will do on the result of the step that is running on a
 * thread, unless the step's kernel takes it over.
 */
public final class OfferedEpilogue {
  private static final ThreadLocal<@Nullable OfferedEpilogue> CURRENT = new ThreadLocal<>();

  /** Works on a stretch of the result's storage, in place. It belongs to one thread. */
  public interface Loop {
    void run(int from, int to);
  }

  private final String operator;
  private final Function<Storage, Loop> loops;
  private @Nullable Storage finished;

  private OfferedEpilogue(String operator, Function<Storage, Loop> loops) {
    this.operator = operator;
    this.loops = loops;
  }

  /** Makes an offer to an operator's kernel, which stands until {@link #withdraw} is called. */
  public static OfferedEpilogue offer(String operator, Function<Storage, Loop> loops) {
    OfferedEpilogue offer = new OfferedEpilogue(operator, loops);
    CURRENT.set(offer);
    return offer;
  }

  public static void withdraw() {
    CURRENT.set(null);
  }

  /**
   * Returns null unless there is an offer to this operator. The caller must otherwise run the loops
   * over all of the storage.
   */
  public static @Nullable Supplier<Loop> take(String operator, Storage result) {
    OfferedEpilogue offer = CURRENT.get();
    if (offer == null || !offer.operator.equals(operator)) {
      return null;
    }
    withdraw();
    offer.finished = result;
    return () -> offer.loops.apply(result);
  }

  /** Returns the storage for which a kernel took the offer, if one did. */
  public @Nullable Storage finished() {
    return finished;
  }
}
