package dev.opsmith.cli.skeleton;

import dev.opsmith.declaration.JavaTypes;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.StubNames;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.JavaText;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The source of one class: an operator's overloads, with its in-place and hidden forms. */
final class KernelClass {
  private static final int LINE_WIDTH = 100;
  private static final Pattern LITERAL = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"");
  private static final List<String> CORE_TYPES =
      List.of("DType", "Device", "Generator", "Layout", "MemoryFormat", "Scalar", "Tensor");

  private final String name;

  private final Set<String> memberNames = new HashSet<>();
  private final StringBuilder members = new StringBuilder();

  KernelClass(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  void add(String namespace, OperatorDraft draft) {
    String words =
        draft.overload().isEmpty()
            ? draft.operator()
            : draft.operator().replaceFirst("(?<=[^_])_$", "_in_place") + "_" + draft.overload();
    String method = identifier(words, memberNames);
    String result = resultType(draft, method);
    members.append("\n  ").append(annotation("Op", draft.operator())).append('\n');
    if (!draft.overload().isEmpty()) {
      members.append("  ").append(annotation("Overload", draft.overload())).append('\n');
    }
    if (draft.results().size() == 1 && !draft.results().get(0).name().isEmpty()) {
      members.append("  ").append(annotation("Name", draft.results().get(0).name())).append('\n');
    }
    Set<String> taken = new HashSet<>();
    declare(
        "static " + result + " " + method,
        draft.parameters().stream().map(each -> parameter(each, taken)).toList(),
        " {\n");
    members
        .append("    throw new UnsupportedOperationException(")
        .append(JavaText.literal(namespace + "::" + draft.name() + " awaits its body"))
        .append(");\n  }\n");
  }

  String source(String packageName) {
    return source(packageName, "public final", name, members);
  }

  /** Returns the file of a class, with the imports that its members need. */
  static String source(String packageName, String modifiers, String name, CharSequence members) {
    SortedSet<String> imports = new TreeSet<>();
    for (String word : LITERAL.matcher(members).replaceAll("").split("[^\\w.@]+", -1)) {
      if (CORE_TYPES.contains(word)) {
        imports.add("import dev.opsmith." + word + ";\n");
      } else if (word.equals("List")) {
        imports.add("import java.util.List;\n");
      } else if (word.equals("@Nullable")) {
        imports.add("import org.jspecify.annotations.Nullable;\n");
      } else if (word.startsWith("@")) {
        imports.add("import dev.opsmith.annotation." + word.substring(1) + ";\n");
      }
    }
    return "package %s;\n\n%s\n%s class %s {\n  private %s() {}\n%s}\n"
        .formatted(packageName, String.join("", imports), modifiers, name, name, members);
  }

  /** Several returns need a record, which this declares. */
  private String resultType(OperatorDraft draft, String method) {
    if (draft.results().size() < 2) {
      return draft.results().isEmpty() ? "void" : type(draft.results().get(0).type());
    }
    Set<String> taken = new HashSet<>();
    List<String> components = new ArrayList<>();
    for (OperatorDraft.Result result : draft.results()) {
      String component =
          identifier(result.name().isEmpty() ? "result" + components.size() : result.name(), taken);
      components.add(
          nameAnnotation(component, result.name()) + type(result.type()) + " " + component);
    }
    String record = Names.pascalCase(identifier(method + "Result", memberNames));
    members.append('\n');
    declare("public record " + record, components, " {}\n");
    return record;
  }

  private String parameter(OperatorDraft.Parameter parameter, Set<String> taken) {
    String variable = identifier(parameter.name(), taken);
    StringBuilder text = new StringBuilder();
    for (OperatorDraft.Mark mark : parameter.marks()) {
      text.append("@" + Names.pascalCase(mark.name().toLowerCase(Locale.ROOT)) + " ");
    }
    text.append(nameAnnotation(variable, parameter.name()));
    parameter.type().length().ifPresent(length -> text.append("@Length(" + length + ") "));
    if (parameter.defaultValue() != null) {
      text.append(annotation("Default", parameter.defaultValue())).append(' ');
    }
    return text + type(parameter.type()) + " " + variable;
  }

  private void declare(String head, List<String> items, String tail) {
    String line = "  " + head + "(" + String.join(", ", items) + ")" + tail;
    members.append(
        line.length() <= LINE_WIDTH
            ? line
            : "  " + head + "(\n      " + String.join(",\n      ", items) + ")" + tail);
  }

  private static String type(Type type) {
    return JavaTypes.of(type).orElseThrow();
  }

  private String nameAnnotation(String javaName, String schemaName) {
    return Names.snakeCase(javaName).equals(schemaName) ? "" : annotation("Name", schemaName) + " ";
  }

  private static String annotation(String type, String value) {
    return "@" + type + "(" + JavaText.literal(value) + ")";
  }

  /** A name in lowerCamelCase that is free, and legal for a method, a parameter and a component. */
  static String identifier(String words, Set<String> taken) {
    String camel = Names.camelCase(words);
    String base =
        Character.toString(Character.toLowerCase(camel.codePointAt(0)))
            + camel.substring(camel.offsetByCodePoints(0, 1));
    boolean isReserved =
        StubNames.isJavaKeyword(base) || !StubNames.besideObject(base, "()").equals(base);
    String name = isReserved ? base + "_" : base;
    for (int number = 2; !taken.add(name); number++) {
      name = base + number;
    }
    return name;
  }
}
