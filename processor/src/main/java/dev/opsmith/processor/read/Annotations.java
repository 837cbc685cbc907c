package dev.opsmith.processor.read;

import dev.opsmith.annotation.Name;
import dev.opsmith.declaration.Deprecation;
import dev.opsmith.syntax.Names;
import java.lang.annotation.Annotation;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Annotations as mirrors, which unlike {@code getAnnotation} survive a value that does not compile.
 */
final class Annotations {
  private Annotations() {}

  static @Nullable AnnotationMirror find(AnnotatedConstruct construct, String type) {
    for (AnnotationMirror mirror : construct.getAnnotationMirrors()) {
      if (((TypeElement) mirror.getAnnotationType().asElement())
          .getQualifiedName()
          .toString()
          .equals(type)) {
        return mirror;
      }
    }
    return null;
  }

  static @Nullable AnnotationMirror find(
      AnnotatedConstruct construct, Class<? extends Annotation> type) {
    return find(construct, type.getName());
  }

  static boolean has(AnnotatedConstruct construct, Class<? extends Annotation> type) {
    return find(construct, type) != null;
  }

  /** The annotation's {@code value} as text, or null without the annotation. */
  static @Nullable String text(AnnotatedConstruct construct, Class<? extends Annotation> type) {
    AnnotationMirror mirror = find(construct, type);
    return mirror == null ? null : text(mirror, "value");
  }

  /** A member as text; empty if it is not given. */
  static String text(AnnotationMirror mirror, String member) {
    AnnotationValue value = value(mirror, member);
    return value == null ? "" : String.valueOf(value.getValue());
  }

  /** An array member as texts; none if it is not given. */
  static List<String> texts(AnnotationMirror mirror, String member) {
    return values(mirror, member).stream().map(each -> String.valueOf(each.getValue())).toList();
  }

  /** Returns the elements of an array member; none if it is not given. */
  static List<AnnotationValue> values(AnnotationMirror mirror, String member) {
    AnnotationValue value = value(mirror, member);
    if (value == null) {
      return List.of();
    }
    // ECJ leaves a lone value as it was written.
    List<?> elements = value.getValue() instanceof List<?> list ? list : List.of(value);
    return elements.stream().map(AnnotationValue.class::cast).toList();
  }

  static @Nullable AnnotationValue value(AnnotationMirror mirror, String member) {
    for (Map.Entry<? extends ExecutableElement, ? extends AnnotationValue> entry :
        mirror.getElementValues().entrySet()) {
      if (entry.getKey().getSimpleName().contentEquals(member)) {
        return entry.getValue();
      }
    }
    return null;
  }

  /** The name of a parameter or a component in the schema. */
  static String schemaName(Element element) {
    String given = text(element, Name.class);
    return given == null ? Names.snakeCase(element.getSimpleName().toString()) : given;
  }

  /** Whether there is a {@code @Nullable}, of whichever library. */
  static boolean isNullable(AnnotatedConstruct construct) {
    for (AnnotationMirror mirror : construct.getAnnotationMirrors()) {
      if (mirror.getAnnotationType().asElement().getSimpleName().contentEquals("Nullable")) {
        return true;
      }
    }
    return false;
  }

  /** Returns the deprecation of a member, or else of the nearest class around it that has one. */
  static @Nullable Deprecation deprecationOf(Elements elements, Element member) {
    for (Element part = member;
        part != null && !(part instanceof PackageElement);
        part = part.getEnclosingElement()) {
      if (elements.isDeprecated(part)) {
        return new Deprecation(ownDeprecation(part).since(), isForRemoval(elements, member));
      }
    }
    return null;
  }

  /** Returns whether a member is to be removed, be it with a class around it. */
  static boolean isForRemoval(Elements elements, Element member) {
    Set<String> lints = new HashSet<>();
    addDeprecations(elements, member, lints);
    return lints.contains("removal");
  }

  /** Adds the lints that a use of a member draws if it, or a class around it, is deprecated. */
  static void addDeprecations(Elements elements, Element used, Set<String> lints) {
    for (Element part = used;
        part != null && !(part instanceof PackageElement);
        part = part.getEnclosingElement()) {
      if (elements.isDeprecated(part)) {
        lints.add(ownDeprecation(part).forRemoval() ? "removal" : "deprecation");
      }
    }
  }

  /** A Javadoc tag alone deprecates too. */
  private static Deprecation ownDeprecation(Element deprecated) {
    AnnotationMirror mirror = find(deprecated, Deprecated.class);
    return mirror == null
        ? new Deprecation("", false)
        : new Deprecation(text(mirror, "since"), text(mirror, "forRemoval").equals("true"));
  }
}
