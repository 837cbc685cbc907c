package dev.opsmith.library;

import java.security.CodeSource;

/** Says which jar a class came from, for messages about classes that clash. */
final class CodeSources {
  private CodeSources() {}

  static String describe(Class<?> type) {
    return type.getName() + whereIs(type);
  }

  static String whereIs(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source == null ? "" : " in " + source.getLocation();
  }
}
