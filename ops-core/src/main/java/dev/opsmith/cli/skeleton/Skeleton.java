package dev.opsmith.cli.skeleton;

import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.JavaTypes;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.StubNames;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.JavaText;
import dev.opsmith.syntax.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A library's sources. It takes a schema only if the processor will derive that very schema again.
 */
public final class Skeleton {
  private final String packageName;
  private final String namespace;

  /** By their names in lower case, which some file systems take for the same. */
  private final Map<String, KernelClass> classes = new LinkedHashMap<>();

  /** Which overload has each name, each shape of call, and each stub signature. */
  private final Map<String, String> claims = new HashMap<>();

  public Skeleton(String packageName, String namespace) {
    this.packageName = packageName;
    this.namespace = namespace;
  }

  /** Adds a method for the schema, or says why there can be none. */
  public Optional<String> add(Schema schema) {
    OperatorDraft draft = OperatorDraft.of(schema);
    Optional<String> fault =
        unsupportedType(draft)
            .or(() -> mistake(draft))
            .or(() -> difference(draft, schema))
            .or(() -> claim(draft, schema));
    if (fault.isEmpty()) {
      String family = draft.operator().replaceAll("^[_\\p{Nd}\\p{M}]+|_+$", "");
      String name = (family.isEmpty() ? "Other" : Names.pascalCase(family)) + "Kernels";
      classes
          .computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new KernelClass(name))
          .add(namespace, draft);
    }
    return fault;
  }

  /** The text of each file, by its name. */
  public Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>();
    String packageInfo =
        """
        /** The operators of the namespace {@code %1$s}. */
        @OpLibrary("%1$s")
        package %2$s;

        import dev.opsmith.annotation.OpLibrary;
        """;
    files.put("package-info.java", JavaText.ascii(packageInfo.formatted(namespace, packageName)));
    classes
        .values()
        .forEach(
            each -> files.put(each.name() + ".java", JavaText.ascii(each.source(packageName))));
    return files;
  }

  private static Optional<String> unsupportedType(OperatorDraft draft) {
    Stream<Type> parameters =
        draft.parameters().stream()
            .map(OperatorDraft.Parameter::type)
            .filter(type -> JavaTypes.of(type).isEmpty());
    // Only a parameter can have a @Length.
    Stream<Type> results =
        draft.results().stream()
            .map(OperatorDraft.Result::type)
            .filter(type -> JavaTypes.of(type).isEmpty() || type.length().isPresent());
    return Stream.concat(parameters, results)
        .findFirst()
        .map(type -> "the type " + type + " has no Java type there");
  }

  private static Optional<String> mistake(OperatorDraft draft) {
    return draft.check().stream()
        .filter(finding -> finding.mistake().isError())
        .findFirst()
        .map(Finding::message);
  }

  private Optional<String> difference(OperatorDraft draft, Schema schema) {
    Schema derived = draft.toSchema(namespace);
    return IntStream.range(0, schema.arguments().size())
                .allMatch(i -> isGivenBack(schema.arguments().get(i), derived.arguments().get(i)))
            && derived.returns().equals(schema.returns())
        ? Optional.empty()
        : Optional.of(
            "its alias annotations are not ones that @Out, @Mutable and @Aliased give; the nearest is "
                + derived);
  }

  /** A bare {@code Tensor!} names no set, so it may come back with any letter. */
  private static boolean isGivenBack(Argument wanted, Argument derived) {
    boolean isBare =
        wanted.type().alias().filter(alias -> alias.sets().get(0).startsWith("$")).isPresent();
    return derived.equals(wanted) || (isBare && derived.type().isMutable());
  }

  private Optional<String> claim(OperatorDraft draft, Schema schema) {
    String types =
        draft.parameters().stream()
            .map(each -> JavaTypes.erasure(each.type()))
            .collect(Collectors.joining(",", "(", ")"));
    Map<String, String> wanted = new LinkedHashMap<>();
    wanted.put("name " + draft.name(), "it has the same name as");
    wanted.put("call " + draft.callShape(), "no call could tell it from");
    StubNames.of(schema)
        .map(name -> StubNames.besideObject(name, types) + types)
        .ifPresent(
            stub -> wanted.put("stub " + stub, "its stub " + stub + " would also be that of"));
    for (Map.Entry<String, String> claim : wanted.entrySet()) {
      if (claims.containsKey(claim.getKey())) {
        return Optional.of(claim.getValue() + " " + claims.get(claim.getKey()));
      }
    }
    wanted.keySet().forEach(key -> claims.put(key, schema.name()));
    return Optional.empty();
  }
}
