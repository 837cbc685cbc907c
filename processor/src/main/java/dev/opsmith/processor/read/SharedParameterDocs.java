package dev.opsmith.processor.read;

import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.declaration.ProblemKind;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/** Finds the {@code @ParamDoc} texts that apply to a kernel. */
final class SharedParameterDocs {
  private final List<Element> library;

  /** Takes the class or package with the {@code @OpLibrary}, if there is one. */
  SharedParameterDocs(List<Element> library) {
    this.library = library;
  }

  /** Returns the nearest text for each name. */
  Map<String, String> of(Element kernel) {
    Map<String, String> texts = new TreeMap<>();
    Stream.concat(
            Stream.iterate(kernel, each -> each != null, Element::getEnclosingElement),
            library.stream())
        .flatMap(SharedParameterDocs::on)
        .forEach(
            doc ->
                texts.putIfAbsent(
                    Annotations.text(doc, "name"), Annotations.text(doc, "text").strip()));
    return texts;
  }

  /** Reports a second text for one name, which would be ignored. */
  static void check(Element site, Reporter reporter) {
    Set<String> names = new HashSet<>();
    for (String name : on(site).map(doc -> Annotations.text(doc, "name")).toList()) {
      if (!names.add(name)) {
        reporter.report(
            site,
            ProblemKind.MISPLACED_ANNOTATION,
            ParamDoc.class.getSimpleName(),
            "another one already describes \"" + name + "\"");
      }
    }
  }

  private static Stream<AnnotationMirror> on(Element site) {
    // Asking a module that is being compiled for its annotations would complete it too early.
    if (site.getKind() == ElementKind.MODULE) {
      return Stream.empty();
    }
    AnnotationMirror several = Annotations.find(site, ParamDoc.List.class.getCanonicalName());
    return several == null
        ? Stream.ofNullable(Annotations.find(site, ParamDoc.class))
        : Annotations.values(several, "value").stream()
            .map(each -> each.getValue())
            .filter(AnnotationMirror.class::isInstance)
            .map(AnnotationMirror.class::cast);
  }
}
