package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.Op;
import dev.opsmith.processor.model.InlineTags;
import dev.opsmith.processor.model.Reference;
import dev.opsmith.syntax.JavaText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the references in kernels' Javadoc. The facade has none of the kernels' imports, so it
 * needs qualified names. This goes by names alone, and so works on class files and without javac.
 */
final class References {
  /** These are tried even where the compiler tells no imports. */
  private static final List<String> USUAL_PACKAGES =
      List.of("java.lang.", "dev.opsmith.", "java.util.");

  /** What could be resolved, by its text, and the imports that it took. */
  record Resolved(Map<String, Reference> references, List<String> imports) {}

  private final Compilation compilation;
  private final ClassName facade;

  References(Compilation compilation, ClassName facade) {
    this.compilation = compilation;
    this.facade = facade;
  }

  /** Returns a method as Javadoc refers to it. */
  static String linkTo(ExecutableElement method) {
    return linkTo(Compilation.ownerOf(method), method);
  }

  Resolved resolve(ExecutableElement kernel, String javadoc, List<String> imports) {
    Map<String, Reference> found = new HashMap<>();
    Set<String> usedImports = new TreeSet<>();
    for (String text : InlineTags.referencesOf(javadoc)) {
      String[] parts = text.split("#", 2);
      String member = parts.length == 1 ? "" : parts[1];
      if (parts[0].equals(facade.simpleName()) || parts[0].equals(facade.canonicalName())) {
        found.put(text, new Reference.ToStub(nameIn(member), parametersIn(member)));
      } else {
        typesNamed(parts[0], Compilation.ownerOf(kernel), imports, usedImports).stream()
            .flatMap(type -> in(type, member).stream())
            .findFirst()
            .ifPresent(reference -> found.put(text, reference));
      }
    }
    return new Resolved(found, List.copyOf(usedImports));
  }

  /** Without a name, a member is looked for in the kernel's class and in those around it. */
  private List<TypeElement> typesNamed(
      String name, TypeElement owner, List<String> imports, Set<String> usedImports) {
    List<TypeElement> around =
        Stream.<Element>iterate(owner, TypeElement.class::isInstance, Element::getEnclosingElement)
            .map(TypeElement.class::cast)
            .toList();
    if (name.isEmpty()) {
      return around;
    }
    String first = name.replaceFirst("\\..*", "");
    Map<String, String> importsByPrefix = new LinkedHashMap<>();
    around.forEach(type -> importsByPrefix.put(type.getQualifiedName() + ".", ""));
    imports.stream()
        .filter(each -> each.endsWith("." + first))
        .forEach(each -> importsByPrefix.put(prefixOf(each), each));
    importsByPrefix.putIfAbsent(compilation.packageOf(owner) + ".", "");
    imports.stream()
        .filter(each -> each.endsWith(".*"))
        .forEach(each -> importsByPrefix.putIfAbsent(prefixOf(each), each));
    USUAL_PACKAGES.forEach(prefix -> importsByPrefix.put(prefix, ""));
    importsByPrefix.put("", "");
    for (Map.Entry<String, String> prefix : importsByPrefix.entrySet()) {
      TypeElement type =
          SourceVersion.isName(prefix.getKey() + name)
              ? compilation.findType(prefix.getKey() + name)
              : null;
      if (type != null) {
        usedImports.addAll(prefix.getValue().isEmpty() ? List.of() : List.of(prefix.getValue()));
        return List.of(type);
      }
    }
    return List.of();
  }

  private Optional<Reference> in(TypeElement type, String member) {
    if (member.isEmpty()) {
      return Optional.of(
          new Reference.ToElement(
              Compilation.isPublic(type) ? ClassName.get(type).canonicalName() : "", ""));
    }
    return Stream.concat(
            type.getEnclosedElements().stream(),
            compilation.elements().getAllMembers(type).stream())
        .filter(each -> matches(each, member))
        .findFirst()
        .map(each -> to(type, each));
  }

  private static Reference to(TypeElement type, Element member) {
    boolean isVisible = Compilation.isPublic(type) && Compilation.isPublic(member);
    if (member instanceof ExecutableElement method) {

      boolean isResolved =
          method.getParameters().stream()
              .allMatch(each -> TypeReader.unresolvedPart(each.asType()) == null);
      return Annotations.has(method, Op.class)
          ? new Reference.ToKernel(linkTo(method))
          : new Reference.ToElement(isVisible && isResolved ? linkTo(type, method) : "", "");
    }
    Object value =
        member.getModifiers().contains(Modifier.STATIC)
            ? ((VariableElement) member).getConstantValue()
            : null;
    return new Reference.ToElement(
        isVisible ? ClassName.get(type).canonicalName() + "#" + member.getSimpleName() : "",
        value == null
            ? ""
            : value instanceof String text ? JavaText.literal(text) : value.toString());
  }

  private static boolean matches(Element candidate, String member) {
    List<String> parameters = parametersIn(member);
    if (!candidate.getSimpleName().contentEquals(nameIn(member))) {
      return false;
    }
    return candidate instanceof ExecutableElement method
        ? parameters == null
            || parameters.equals(
                method.getParameters().stream().map(each -> simpleName(erasure(each))).toList())
        : parameters == null && candidate.getKind().isField();
  }

  private static String linkTo(TypeElement type, ExecutableElement method) {
    return method.getParameters().stream()
        .map(References::erasure)
        .collect(
            Collectors.joining(
                ", ",
                ClassName.get(type).canonicalName() + "#" + method.getSimpleName() + "(",
                ")"));
  }

  private static String erasure(VariableElement parameter) {
    return TypeReader.erasure(parameter.asType());
  }

  private static String nameIn(String member) {
    return member.replaceFirst("(?s)\\(.*", "");
  }

  private static @Nullable List<String> parametersIn(String member) {
    if (!member.contains("(")) {
      return null;
    }
    String list =
        member
            .substring(member.indexOf('(') + 1, member.length() - 1)
            .replaceAll("<.*?>", "")
            .replaceAll("\\s*(\\.\\.\\.|\\[])", "[]");
    return Stream.of(list.split(",", -1))
        .filter(each -> !each.isBlank())
        .map(each -> simpleName(each.strip().replaceFirst("(?s)\\s.*", "")))
        .toList();
  }

  private static String simpleName(String type) {
    return type.substring(type.lastIndexOf('.') + 1);
  }

  private static String prefixOf(String imported) {
    return imported.substring(0, imported.lastIndexOf('.') + 1);
  }
}
