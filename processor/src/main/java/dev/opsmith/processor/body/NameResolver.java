package dev.opsmith.processor.body;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import dev.opsmith.processor.body.SourceTrees.ClassSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a name means inside a class, by the rules of chapter 6 of the Java Language
 * Specification.
 */
final class NameResolver {
  private final Elements elements;
  private final Function<String, @Nullable TypeElement> classes;
  private final Map<TypeElement, Map<String, List<Element>>> members = new HashMap<>();

  /** The classes whose members have been looked at. */
  private final Set<TypeElement> searched = new HashSet<>();

  /** Takes a way to find a class by its canonical name. */
  NameResolver(Elements elements, Function<String, @Nullable TypeElement> classes) {
    this.elements = elements;
    this.classes = classes;
  }

  /**
   * Returns the classes in which names were looked up since the last call. A new member of one
   * could hide what was found.
   */
  Set<TypeElement> takeSearched() {
    Set<TypeElement> all = new HashSet<>();
    for (TypeElement type : searched) {
      for (TypeMirror each = type.asType();
          each instanceof DeclaredType declared
              && declared.asElement() instanceof TypeElement found
              && all.add(found); ) {
        each = found.getSuperclass();
      }
    }
    searched.clear();
    return all;
  }

  Optional<VariableElement> field(ClassSource site, String name) {
    return inScope(site, name, VariableElement.class).stream().findFirst();
  }

  List<ExecutableElement> methods(ClassSource site, String name) {
    return inScope(site, name, ExecutableElement.class);
  }

  /** Takes a simple or a qualified name. */
  Optional<TypeElement> type(ClassSource site, Tree name) {
    if (name instanceof MemberSelectTree qualified) {
      Optional<TypeElement> outer = type(site, qualified.getExpression());
      return outer.isPresent()
          ? membersOf(site, outer.get(), qualified.getIdentifier().toString(), TypeElement.class)
              .stream()
              .findFirst()
          : named(name.toString());
    }
    return name instanceof IdentifierTree simple
        ? simpleType(site, simple.getName().toString())
        : Optional.empty();
  }

  /** Returns the members of a class that have a name, and that the site may use. */
  <T extends Element> List<T> membersOf(
      ClassSource site, TypeElement type, String name, Class<T> kind) {
    searched.add(type);
    List<Element> all =
        members
            .computeIfAbsent(
                type,
                key ->
                    elements.getAllMembers(key).stream()
                        .collect(Collectors.groupingBy(each -> each.getSimpleName().toString())))
            .getOrDefault(name, List.of());
    return all.stream()
        .filter(member -> kind.isInstance(member) && isAccessible(site, member))
        .filter(member -> all.stream().noneMatch(other -> elements.hides(other, member)))
        .map(kind::cast)
        .toList();
  }

  private Optional<TypeElement> simpleType(ClassSource site, String name) {
    return enclosing(site, name, TypeElement.class).stream()
        .findFirst()
        .or(
            () ->
                imports(site, name, false).stream()
                    .flatMap(each -> named(each + "." + name).stream())
                    .findFirst())
        .or(
            () ->
                staticMembers(site, imports(site, name, true), name, TypeElement.class).stream()
                    .findFirst())
        .or(() -> named(elements.getPackageOf(site.type()).getQualifiedName() + "." + name))
        .or(
            () ->
                imports(site, "*", false).stream()
                    .flatMap(each -> named(each + "." + name).stream())
                    .filter(type -> isAccessible(site, type))
                    .findFirst())
        .or(
            () ->
                staticMembers(site, imports(site, "*", true), name, TypeElement.class).stream()
                    .findFirst())
        .or(() -> named("java.lang." + name));
  }

  private <T extends Element> List<T> inScope(ClassSource site, String name, Class<T> kind) {
    List<T> found = enclosing(site, name, kind);
    if (!found.isEmpty()) {
      return found;
    }
    // A method that is imported by name shadows only those with its own signature.
    List<T> imported = new ArrayList<>(staticMembers(site, imports(site, name, true), name, kind));
    for (T member : staticMembers(site, imports(site, "*", true), name, kind)) {
      if (imported.stream().noneMatch(other -> other.toString().equals(member.toString()))) {
        imported.add(member);
      }
    }
    return imported;
  }

  /** The innermost class that has a member of this name decides. */
  private <T extends Element> List<T> enclosing(ClassSource site, String name, Class<T> kind) {
    for (Element scope = site.type();
        scope instanceof TypeElement type;
        scope = scope.getEnclosingElement()) {
      List<T> found = membersOf(site, type, name, kind);
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private <T extends Element> List<T> staticMembers(
      ClassSource site, List<String> owners, String name, Class<T> kind) {
    return owners.stream()
        .flatMap(owner -> named(owner).stream())
        .flatMap(owner -> membersOf(site, owner, name, kind).stream())
        .filter(member -> member.getModifiers().contains(Modifier.STATIC))
        .distinct()
        .toList();
  }

  /** Returns what stands before the last dot of each import that ends in this name. */
  private static List<String> imports(ClassSource site, String last, boolean isStatic) {
    List<String> owners = new ArrayList<>();
    for (ImportTree each : site.unit().getImports()) {
      if (each.isStatic() == isStatic
          && each.getQualifiedIdentifier() instanceof MemberSelectTree name
          && name.getIdentifier().contentEquals(last)) {
        owners.add(name.getExpression().toString());
      }
    }
    return owners;
  }

  /** A class of the unnamed package comes with a dot in front. */
  private Optional<TypeElement> named(String name) {
    return Optional.ofNullable(classes.apply(name.startsWith(".") ? name.substring(1) : name));
  }

  private boolean isAccessible(ClassSource site, Element member) {
    if (member.getModifiers().contains(Modifier.PRIVATE)) {
      return topLevel(member).equals(topLevel(site.type()));
    }
    return member.getModifiers().contains(Modifier.PUBLIC)
        || elements.getPackageOf(member).equals(elements.getPackageOf(site.type()))
        || (member.getModifiers().contains(Modifier.PROTECTED) && isInherited(site, member));
  }

  private boolean isInherited(ClassSource site, Element member) {
    for (Element scope = site.type();
        scope instanceof TypeElement type;
        scope = scope.getEnclosingElement()) {
      if (elements.getAllMembers(type).contains(member)) {
        return true;
      }
    }
    return false;
  }

  /** Takes a class or a member of one. */
  static TypeElement topLevel(Element element) {
    Element outer = Objects.requireNonNull(element.getEnclosingElement());
    return outer instanceof TypeElement ? topLevel(outer) : (TypeElement) element;
  }
}
