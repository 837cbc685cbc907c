package dev.opsmith.listing;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The breaks that a library's maintainers have decided on. Each line of their file has a subject, a
 * key and a reason: {@code acme::shift removed Nobody ever called it.}
 *
 * @param reasons by {@link Change#id}
 */
public record AcceptedBreaks(Map<String, String> reasons) {
  public static final AcceptedBreaks NONE = new AcceptedBreaks(Map.of());

  /** White space, with the invisible characters that pasting leaves. */
  private static final Pattern SPACE = Pattern.compile("[\\s\\h\\x{FEFF}\\x{200B}]+");

  public static AcceptedBreaks parse(String text) throws IOException {
    Map<String, String> reasons = new LinkedHashMap<>();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      String[] words = SPACE.matcher(line).replaceAll(" ").strip().split(" ", 3);
      if (words[0].isEmpty() || words[0].startsWith("#")) {
        continue;
      }
      if (line.indexOf('\0') >= 0
          || (words[0] + (words.length > 1 ? words[1] : "")).indexOf('\ufffd') >= 0) {
        throw new IOException("line " + number + " is not UTF-8 text; save the file as UTF-8");
      }
      if (words.length < 3 || words[2].equals("<the reason>")) {
        throw new IOException(
            "line %s has no reason; write what is broken, its key, and then why that is accepted"
                .formatted(number));
      }
      reasons.put(words[0] + " " + words[1], words[2]);
    }
    return new AcceptedBreaks(reasons);
  }

  public boolean accepts(Change change) {
    return change.effect().isBreak() && reasons.containsKey(change.id());
  }

  /** Returns the entries that accept none of these changes. They could hide a later break. */
  public List<String> unusedBy(List<Change> changes) {
    Set<String> used =
        changes.stream().filter(this::accepts).map(Change::id).collect(Collectors.toSet());
    return reasons.keySet().stream().filter(id -> !used.contains(id)).toList();
  }
}
