package dev.opsmith.kernel;

/** The most threads that one loop uses. */
final class ThreadCount {
  private static final String PROPERTY = "opsmith.threads";
  private static final int MOST_THREADS = 4096;

  /** Read on first use, so that a bad value is an exception and not a class that failed to load. */
  private static int threads;

  private ThreadCount() {}

  static int get() {
    if (threads == 0) {
      String setting = System.getProperty(PROPERTY);
      threads = setting == null ? Runtime.getRuntime().availableProcessors() : parse(setting);
    }
    return threads;
  }

  private static int parse(String setting) {
    String digits = setting.strip();
    int count = digits.matches("[0-9]{1,9}") ? Integer.parseInt(digits) : 0;
    if (count < 1 || count > MOST_THREADS) {
      throw new IllegalArgumentException(
          "-D" + PROPERTY + "=" + setting + " is not a number from 1 to " + MOST_THREADS);
    }
    return count;
  }
}
