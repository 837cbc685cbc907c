package dev.opsmith.refusal;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.Supplier;

/**
 * Makes the exceptions with which Opsmith refuses arguments, and adds an operator's name to each as
 * it passes through that operator. Any other exception passes through unchanged.
 *
 * <p>Callers have always got exactly {@link IllegalArgumentException}, so refusals are told from
 * other exceptions by a weak table, and not by a subclass.
 */
public final class Refusals {
  private static final String NONE = "";

  /** For each refusal, the name that its kernel typed itself, until it has left that kernel. */
  private static final Map<IllegalArgumentException, String> TYPED_NAMES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Refusals() {}

  /** Returns a refusal, to which each operator that it passes through will add its name. */
  public static IllegalArgumentException of(String fault) {
    return register(new IllegalArgumentException(fault), NONE);
  }

  /** Returns a refusal that has the message of another exception. */
  public static IllegalArgumentException of(RuntimeException cause) {
    return register(new IllegalArgumentException(messageOf(cause), cause), NONE);
  }

  /** Returns a refusal under a name that the kernel has typed itself. */
  public static IllegalArgumentException named(String name, String fault) {
    return register(new IllegalArgumentException(name + ": " + fault), name);
  }

  /** Does the same with the message of another exception. */
  public static IllegalArgumentException named(String name, RuntimeException cause) {
    return register(prefixed(name, cause), name);
  }

  /** Runs a check that calls no operator, and gives its refusal a name that the kernel typed. */
  public static <T> T naming(String name, Supplier<T> check) {
    try {
      return check.get();
    } catch (IllegalArgumentException e) {
      throw named(name, messageOf(e));
    }
  }

  /** Does the same for a check that returns nothing. */
  public static void checking(String name, Runnable check) {
    naming(
        name,
        () -> {
          check.run();
          return name;
        });
  }

  /** Returns what an operator is to throw, given what its kernel threw. */
  public static IllegalArgumentException leaving(String operator, IllegalArgumentException thrown) {
    String typed = TYPED_NAMES.get(thrown);
    if (typed == null) {
      return thrown;
    }
    boolean hasName =
        messageOf(thrown).startsWith(operator + ":")
            || (!typed.equals(NONE) && !isOfAnotherLibrary(typed, operator));
    return register(hasName ? thrown : prefixed(operator, thrown), NONE);
  }

  /** Such a refusal has left its kernel already, through a stub too old to say so. */
  private static boolean isOfAnotherLibrary(String name, String operator) {
    int end = name.indexOf("::");
    return end > 0 && !operator.startsWith(name.substring(0, end + 2));
  }

  private static IllegalArgumentException prefixed(String name, RuntimeException cause) {
    String message = messageOf(cause);
    return new IllegalArgumentException(
        message.startsWith(name + ":") ? message : name + ": " + message, cause);
  }

  private static String messageOf(RuntimeException exception) {
    return Objects.requireNonNullElse(exception.getMessage(), exception.toString());
  }

  private static IllegalArgumentException register(IllegalArgumentException refusal, String name) {
    TYPED_NAMES.put(refusal, name);
    return refusal;
  }
}
