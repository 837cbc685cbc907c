package dev.opsmith.processor.read;

import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.ArgumentTags;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Names;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Reads the tags of operators and libraries, and reports those that cannot be true. */
final class TagReader {
  private TagReader() {}

  static OperatorTags of(ExecutableElement method, OperatorDraft draft) {
    Map<String, Set<ArgumentTag>> arguments = new HashMap<>();
    for (int i = 0; i < method.getParameters().size(); i++) {
      arguments.put(
          draft.parameters().get(i).name(),
          read(ArgumentTag.class, method.getParameters().get(i), ArgumentTags.class));
    }
    return new OperatorTags(read(Tag.class, method, Tags.class), arguments);
  }

  static Set<Tag> ofLibrary(Element declaration) {
    return read(Tag.class, declaration, Tags.class);
  }

  /** Tags on a class or a package would otherwise be ignored in silence. */
  static void checkIsLibrary(Element site, Reporter reporter) {
    if (!Annotations.has(site, OpLibrary.class)) {
      reporter.refuse(site, Tags.class, "there is no @OpLibrary beside it");
    }
  }

  static void check(
      ExecutableElement method, OperatorDraft draft, Kernel kernel, Reporter reporter) {
    for (Tag tag : kernel.tags().own()) {
      report(reporter, method, Tags.class, tag, fault(tag, draft, kernel));
    }
    for (int i = 0; i < method.getParameters().size(); i++) {
      OperatorDraft.Parameter parameter = draft.parameters().get(i);
      Set<ArgumentTag> tags = kernel.tags().of(parameter.name());
      for (ArgumentTag tag : tags) {
        String fault = fault(tag, tags, parameter);
        report(reporter, method.getParameters().get(i), ArgumentTags.class, tag, fault);
      }
    }
  }

  private static @Nullable String fault(Tag tag, OperatorDraft draft, Kernel kernel) {
    return switch (tag) {
      case PURE ->
          kernel.tags().has(Tag.RANDOM)
              ? "the operator is RANDOM"
              : writes(draft, kernel.tags())
                  ? "the operator writes to an argument"
                  : draft.results().isEmpty() ? "the operator returns nothing" : null;
      case PLAIN_VIEW ->
          draft.parameters().stream().anyMatch(each -> each.has(OperatorDraft.Mark.ALIASED))
              ? null
              : "no parameter is @Aliased";
      case NON_DIFFERENTIABLE ->
          kernel.body() instanceof Body.Composite
              ? null
              : "the method is no @Composite, so it has a gradient only if it has a @Derivative";
      case OPTIONAL_FORMULA ->
          kernel.body() instanceof Body.Composite
              ? null
              : "the method is no @Composite, so it needs its formulas";
      default -> null;
    };
  }

  private static @Nullable String fault(
      ArgumentTag tag, Set<ArgumentTag> all, OperatorDraft.Parameter parameter) {
    if (tag == ArgumentTag.INFERRED_FROM_DATA) {
      return parameter.defaultValue() == null ? "the parameter has no @Default" : null;
    }
    if (tag == ArgumentTag.ENABLES_WRITES) {
      return parameter.type().equals(Type.parse("bool")) ? null : "the parameter is not a boolean";
    }
    if (parameter.type().kind() != Type.Kind.TENSOR) {
      return "the parameter is not a tensor";
    }
    return tag == ArgumentTag.DATA && all.contains(ArgumentTag.INDEX)
        ? "the parameter is an INDEX"
        : null;
  }

  private static boolean writes(OperatorDraft draft, OperatorTags tags) {
    return draft.hasOut()
        || Names.isInPlace(draft.operator())
        || draft.parameters().stream()
            .anyMatch(
                each ->
                    each.has(OperatorDraft.Mark.MUTABLE)
                        || tags.of(each.name()).contains(ArgumentTag.WRITTEN));
  }

  private static void report(
      Reporter reporter,
      Element element,
      Class<? extends Annotation> annotation,
      Enum<?> tag,
      @Nullable String fault) {
    if (fault != null) {

      String written = annotation.getSimpleName() + "(" + tag + ")";
      reporter.reportAt(element, annotation, ProblemKind.MISPLACED_ANNOTATION, written, fault);
    }
  }

  private static <E extends Enum<E>> Set<E> read(
      Class<E> type, AnnotatedConstruct site, Class<? extends Annotation> annotation) {
    AnnotationMirror mirror = Annotations.find(site, annotation);
    return OperatorTags.named(
        type, mirror == null ? List.of() : Annotations.texts(mirror, "value"));
  }
}
