package dev.opsmith.declaration;

import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.Tag;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The tags of one overload and of its arguments.
 *
 * @param arguments by their names in the schema; those without tags are left out
 */
public record OperatorTags(Set<Tag> own, Map<String, Set<ArgumentTag>> arguments) {
  public static final OperatorTags NONE = new OperatorTags(Set.of(), Map.of());

  private static final Set<String> INDEX_NAMES =
      Set.of("index", "indices", "mask", "attn_mask", "condition");

  /** Makes copies whose order is fixed, so that generated files are reproducible. */
  public OperatorTags {
    own = sorted(Tag.class, own);
    Map<String, Set<ArgumentTag>> copies = new TreeMap<>();
    for (Map.Entry<String, Set<ArgumentTag>> entry : arguments.entrySet()) {
      if (!entry.getValue().isEmpty()) {
        copies.put(entry.getKey(), sorted(ArgumentTag.class, entry.getValue()));
      }
    }
    arguments = Collections.unmodifiableMap(copies);
  }

  /** Reads what {@link #toString} wrote. A tag that a later version added is passed over. */
  public static OperatorTags parse(String text) {
    List<String> words = List.of(text.split(" ", -1));
    Map<String, Set<ArgumentTag>> arguments = new TreeMap<>();
    for (String word : words) {
      List<String> parts = List.of(word.split(":", -1));
      arguments.put(parts.get(0), named(ArgumentTag.class, parts.subList(1, parts.size())));
    }
    return new OperatorTags(named(Tag.class, words), arguments);
  }

  /** Returns the constants that have these names. */
  public static <E extends Enum<E>> Set<E> named(Class<E> type, Collection<String> names) {
    Set<E> found = EnumSet.noneOf(type);
    for (E constant : type.getEnumConstants()) {
      if (names.contains(constant.name())) {
        found.add(constant);
      }
    }
    return found;
  }

  public boolean has(Tag tag) {
    return own.contains(tag);
  }

  public Set<ArgumentTag> of(String argument) {
    return arguments.getOrDefault(argument, Set.of());
  }

  /** Returns whether a call writes to an argument, be that said by the schema or by a tag. */
  public boolean isWritten(Argument argument) {
    return argument.type().isMutable() || of(argument.name()).contains(ArgumentTag.WRITTEN);
  }

  /**
   * Returns the name of the boolean argument that must be true for this one to be written, if there
   * is such.
   */
  public Optional<String> conditionForWriting(Argument argument) {
    return argument.type().isMutable() || !isWritten(argument)
        ? Optional.empty()
        : arguments.keySet().stream()
            .filter(name -> of(name).contains(ArgumentTag.ENABLES_WRITES))
            .findFirst();
  }

  /** Adds a library's tags, and drops {@code PURE} from an overload that cannot be so. */
  public OperatorTags inLibrary(Set<Tag> shared, Schema schema) {
    Set<Tag> all = EnumSet.noneOf(Tag.class);
    all.addAll(own);
    all.addAll(shared);
    if (all.contains(Tag.RANDOM)
        || schema.returns().isEmpty()
        || schema.arguments().stream().anyMatch(this::isWritten)) {
      all.remove(Tag.PURE);
    }
    return new OperatorTags(all, arguments);
  }

  /** Adds the tags that follow from the names of the arguments. */
  public OperatorTags withDefaults(Schema schema) {
    Map<String, Set<ArgumentTag>> all = new TreeMap<>(arguments);
    for (Argument argument : schema.arguments()) {
      Set<ArgumentTag> declared = of(argument.name());
      if (argument.type().kind() == Type.Kind.TENSOR
          && INDEX_NAMES.contains(argument.name())
          && !declared.contains(ArgumentTag.DATA)) {
        Set<ArgumentTag> tags = EnumSet.of(ArgumentTag.INDEX);
        tags.addAll(declared);
        all.put(argument.name(), tags);
      }
    }
    return new OperatorTags(own, all);
  }

  /** Returns the form that registries hold, such as {@code PURE rows:INDEX}. */
  @Override
  public String toString() {
    List<String> words = new ArrayList<>();
    own.forEach(tag -> words.add(tag.name()));
    arguments.forEach(
        (name, tags) ->
            words.add(name + ":" + String.join(":", tags.stream().map(Enum::name).toList())));
    return String.join(" ", words);
  }

  private static <E extends Enum<E>> Set<E> sorted(Class<E> type, Set<E> tags) {
    Set<E> copy = EnumSet.noneOf(type);
    copy.addAll(tags);
    return Collections.unmodifiableSet(copy);
  }
}
