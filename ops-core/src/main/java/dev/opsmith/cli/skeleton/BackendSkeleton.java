package dev.opsmith.cli.skeleton;

import dev.opsmith.declaration.KernelText;
import dev.opsmith.listing.Listing;
import dev.opsmith.schema.Schema;
import dev.opsmith.syntax.JavaText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A backend's {@code @Kernel} methods, grouped as the CPU's are. */
public final class BackendSkeleton {
  private BackendSkeleton() {}

  /** The text of each file, by its name. */
  public static Map<String, String> files(
      String packageName, String backend, List<Listing.Overload> overloads) {
    String prefix = backend.substring(backend.lastIndexOf('.') + 1);
    Map<String, List<Listing.Overload>> families = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Listing.Overload overload : overloads) {
      String method = overload.kernels().isEmpty() ? "Kernels" : overload.kernels().get(0).name();
      String owner = method.replaceAll("#.*|.*\\.|\\P{javaJavaIdentifierPart}", "");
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
      members.append(
          "\n  %s\n  static %s %s(%s) {\n    throw new UnsupportedOperationException(%s);\n  }\n"
              .formatted(
                  KernelText.annotation(schema, type),
                  KernelText.result(schema, result),
                  KernelClass.identifier(words, methods),
                  String.join(
                      ", ", schema.arguments().stream().map(KernelText::parameter).toList()),
                  JavaText.literal(schema.name() + " awaits its body")));
    }
    return KernelClass.source(packageName, "final", name, members);
  }
}
