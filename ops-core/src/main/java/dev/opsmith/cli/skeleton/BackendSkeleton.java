package dev.opsmith.cli.skeleton;

import dev.opsmith.declaration.KernelText;
import dev.opsmith.listing.Listing;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A backend's {@code @Kernel} methods, grouped as the CPU's are. */
public final class BackendSkeleton {
  private static final Map<String, String> IMPORTS =
      Map.of(
          "List",
          "java.util",
          "Nullable",
          "org.jspecify.annotations",
          "Kernel",
          "dev.opsmith.annotation",
          "Name",
          "dev.opsmith.annotation");
  private static final List<String> CORE_TYPES =
      List.of("DType", "Device", "Generator", "Layout", "MemoryFormat", "Scalar", "Tensor");

  private BackendSkeleton() {}

  /** The text of each file, by its name. */
  public static Map<String, String> files(
      String packageName, String backend, List<Listing.Overload> overloads) {
    String prefix = backend.substring(backend.lastIndexOf('.') + 1);
    Map<String, List<Listing.Overload>> families = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Listing.Overload overload : overloads) {
      String owner =
          overload.kernels().isEmpty()
              ? "Kernels"
              : overload
                  .kernels()
                  .get(0)
                  .method()
                  .replaceAll("#.*|.*\\.|\\P{javaJavaIdentifierPart}", "");
      families.computeIfAbsent(prefix + owner, name -> new ArrayList<>()).add(overload);
    }
    Map<String, String> files = new LinkedHashMap<>();
    families.forEach(
        (name, family) ->
            files.put(name + ".java", JavaText.ascii(source(packageName, name, backend, family))));
    return files;
  }

  private static String source(
      String packageName, String name, String backend, List<Listing.Overload> family) {
    String type =
        backend.startsWith(packageName + ".")
                && Character.isUpperCase(backend.charAt(packageName.length() + 1))
            ? backend.substring(packageName.length() + 1)
            : backend;
    StringBuilder members = new StringBuilder();
    Set<String> methods = new HashSet<>();
    for (Listing.Overload overload : family) {
      Schema schema = overload.schema();
      String words =
          schema.operatorName().replaceFirst("(?<=[^_])_$", "_in_place")
              + (schema.overloadName().isEmpty() ? "" : "_" + schema.overloadName());
      String result =
          overload
              .result()
              .replaceFirst(
                  "^(java\\.lang|java\\.util|dev\\.opsmith(?=\\.(Tensor|Scalar)$))\\.", "");
      members
          .append("\n  ")
          .append(KernelText.annotation(schema, type))
          .append("\n  static ")
          .append(KernelText.result(schema, result))
          .append(' ')
          .append(KernelClass.identifier(words, methods))
          .append(
              schema.arguments().stream()
                  .map(KernelText::parameter)
                  .collect(Collectors.joining(", ", "(", ") {")))
          .append("\n    throw new UnsupportedOperationException(")
          .append(JavaText.literal(schema.name() + " awaits its body"))
          .append(");\n  }\n");
    }
    SortedSet<String> imports = new TreeSet<>();
    for (String word : members.toString().replaceAll("\"[^\"]*\"", "").split("[^\\w.]+", -1)) {
      if (CORE_TYPES.contains(word) || IMPORTS.containsKey(word)) {
        imports.add("import " + IMPORTS.getOrDefault(word, "dev.opsmith") + "." + word + ";\n");
      }
    }
    return "package "
        + packageName
        + ";\n\n"
        + String.join("", imports)
        + "\nfinal class "
        + name
        + " {\n  private "
        + name
        + "() {}\n"
        + members
        + "}\n";
  }
}
