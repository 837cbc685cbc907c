package dev.opsmith.processor.read;

import dev.opsmith.declaration.ProblemKind;
import java.lang.annotation.Annotation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Shows mistakes at the elements that have them. */
public final class Reporter {
  private record Shown(@Nullable Element element, String message) {}

  private final Messager messager;
  private final Set<Shown> shown = new HashSet<>();
  private int errors;

  public Reporter(Messager messager) {
    this.messager = messager;
  }

  public boolean hasErrors() {
    return errors > 0;
  }

  public void report(@Nullable Element element, ProblemKind mistake, Object... details) {
    print(element, null, "", mistake, mistake.message(details));
  }

  /** Puts the caret on the value of the element's annotation. */
  void reportAt(
      Element element,
      Class<? extends Annotation> annotation,
      ProblemKind mistake,
      Object... details) {
    print(element, annotation, "value", mistake, mistake.message(details));
  }

  /** Reports an annotation that does not apply where it stands, if it stands there. */
  void refuse(Element element, Class<? extends Annotation> annotation, String reason) {
    if (Annotations.has(element, annotation)) {
      reportAt(
          element,
          annotation,
          ProblemKind.MISPLACED_ANNOTATION,
          annotation.getSimpleName(),
          reason);
    }
  }

  int errorCount() {
    return errors;
  }

  /** Puts the caret on a member of the element's annotation, as far as it has them. */
  void print(
      @Nullable Element element,
      @Nullable Class<? extends Annotation> annotation,
      String member,
      ProblemKind mistake,
      String message) {
    AnnotationMirror mirror =
        element == null || annotation == null ? null : Annotations.find(element, annotation);
    printAt(
        element,
        mirror,
        mirror == null ? null : Annotations.value(mirror, member),
        mistake,
        message);
  }

  /** Puts the caret on any value in an annotation, such as one element of an array. */
  void printAt(
      @Nullable Element element,
      @Nullable AnnotationMirror mirror,
      @Nullable AnnotationValue value,
      ProblemKind mistake,
      String message) {
    Diagnostic.Kind kind =
        mistake.isError()
            ? Diagnostic.Kind.ERROR
            : mistake.isNote() ? Diagnostic.Kind.NOTE : Diagnostic.Kind.WARNING;
    if (mistake.isError()) {
      errors++;
    } else if (isSuppressed(element, mistake)) {
      return;
    }
    // The forms of a pointwise operator share their method, and so its mistakes.
    if (!shown.add(new Shown(element, message))) {
      return;
    }
    messager.printMessage(kind, message, element, mirror, value);
  }

  static boolean isSuppressed(@Nullable Element element, ProblemKind mistake) {
    for (Element scope = element; scope != null; scope = scope.getEnclosingElement()) {
      SuppressWarnings suppressed = scope.getAnnotation(SuppressWarnings.class);
      if (suppressed != null && List.of(suppressed.value()).contains(mistake.tag())) {
        return true;
      }
    }
    return false;
  }
}
