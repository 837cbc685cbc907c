package dev.opsmith.syntax;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds what a mistyped name may have meant. */
public final class Spelling {
  private static final int MOST_OFFERED = 5;

  private Spelling() {}

  /**
   * The names that are a few edits from {@code given}, or begin or end with it; the nearest first.
   */
  public static List<String> nearest(String given, Collection<String> names) {
    String wanted = fold(given);
    int limit = Math.max(2, Math.min(4, wanted.length() / 3));
    return names.stream()
        .map(name -> Map.entry(name, remoteness(wanted, fold(name), limit)))
        .filter(entry -> entry.getValue() <= limit)
        .sorted(
            Map.Entry.<String, Integer>comparingByValue()
                .thenComparing(Map.Entry::getKey, Comparator.naturalOrder()))
        .limit(MOST_OFFERED)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Case and underscores are what a Java name and a schema name differ in. */
  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "");
  }

  private static int remoteness(String wanted, String name, int limit) {
    String wantedOperator = operatorOf(wanted);
    if (wanted.equals(name)) {
      return 0;
    }
    if (wantedOperator.equals(operatorOf(name))) {
      return 1;
    }
    return Math.abs(wanted.length() - name.length()) > limit ? limit + 1 : edits(wanted, name);
  }

  /** The {@code add} of {@code aten::add.out}, and of {@code torch.ops.aten.add.out}. */
  private static String operatorOf(String name) {
    String rest = name.replaceFirst("^.*::|^torch\\.ops\\.[^.]*\\.", "");
    return rest.contains(".") ? rest.substring(0, rest.indexOf('.')) : rest;
  }

  /** Levenshtein's distance. */
  private static int edits(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < b.length(); j++) {
        int replace = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replace, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[b.length()];
  }

  /**
   * Returns the few names that the fewest edits turn the given one into, however many edits that
   * takes.
   */
  public static List<String> closest(String given, Collection<String> names) {
    return names.stream()
        .map(name -> Map.entry(name, edits(given, name)))
        .sorted(Map.Entry.comparingByValue())
        .limit(MOST_OFFERED)
        .map(Map.Entry::getKey)
        .toList();
  }
}
