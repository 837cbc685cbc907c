package dev.opsmith.processor.read;

import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.notation.DeclaredShapes;
import dev.opsmith.notation.ShapePattern;
import dev.opsmith.notation.ShapeRules;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.SyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/**
 * Reads the {@code @Shape}s of one {@code @Op} method or pattern, and reports each mistake at its
 * string.
 */
final class ShapeReader {
  /** A shape, and where it is written. */
  private static final Pattern TOKEN =
      Pattern.compile("\\.\\.\\.|\\p{javaJavaIdentifierPart}+|\\S");

  private record Written(Element site, AnnotationValue value, ShapePattern shape) {}

  private final ExecutableElement method;
  private final OperatorDraft draft;
  private final Reporter reporter;

  /** A shape may call a parameter by its name in Java. */
  private final Map<String, String> schemaNames = new HashMap<>();

  private boolean hasBadNotation;

  ShapeReader(
      ExecutableElement method,
      OperatorDraft draft,
      List<Kernel.Parameter> parameters,
      Reporter reporter) {
    this.method = method;
    this.draft = draft;
    this.reporter = reporter;
    for (int i = 0; i < parameters.size(); i++) {
      schemaNames.put(parameters.get(i).name(), draft.parameters().get(i).name());
    }
    draft.parameters().forEach(each -> schemaNames.remove(each.name()));
  }

  DeclaredShapes read(Body body, OperatorTags tags) {
    if (body instanceof Body.Pointwise) {
      Stream.<Element>concat(Stream.of(method), method.getParameters().stream())
          .forEach(
              site ->
                  reporter.refuse(
                      site, Shape.class, "a pointwise operator's shapes follow from broadcasting"));
      return DeclaredShapes.NONE;
    }
    DeclaredShapes ofArguments = readParameters();
    List<Written> results = ofResults();
    ShapeRules rules = new ShapeRules(draft, ofArguments.arguments());
    // A shape that could not be read may be the one that gives a result's sizes.
    if (!hasBadNotation) {
      results.forEach(
          each ->
              report(each, rules.faultOfResult(each.shape(), tags.has(Tag.DATA_DEPENDENT_SHAPE))));
    }
    return new DeclaredShapes(
        ofArguments.arguments(), results.stream().map(Written::shape).toList());
  }

  DeclaredShapes readParameters() {
    Map<String, ShapePattern> arguments = new LinkedHashMap<>();
    List<Written> ofParameters = new ArrayList<>();
    for (int i = 0; i < method.getParameters().size(); i++) {
      for (Written written : ofParameter(i)) {
        arguments.put(draft.parameters().get(i).name(), written.shape());
        ofParameters.add(written);
      }
    }
    ShapeRules rules = new ShapeRules(draft, arguments);
    ofParameters.forEach(each -> report(each, rules.faultOfArgument(each.shape())));
    return new DeclaredShapes(arguments, List.of());
  }

  private List<Written> ofParameter(int position) {
    Element parameter = method.getParameters().get(position);
    if (draft.parameters().get(position).type().kind() != Type.Kind.TENSOR) {
      return refuse(parameter, "only a tensor has a shape");
    } else if (draft.isOut(position)) {
      return refuse(
          parameter, "an out argument has the result's shape, which is declared on the method");
    }
    return parse(parameter, 1, "a parameter has one shape");
  }

  private List<Written> ofResults() {
    int count = draft.results().size();
    if (count == 0) {
      return refuse(method, "the method returns nothing");
    } else if (draft.results().stream()
        .map(OperatorDraft.Result::type)
        .anyMatch(type -> type.kind() != Type.Kind.TENSOR || type.isList() || type.isOptional())) {
      return refuse(method, "each result must be one tensor that is never null");
    }
    return parse(
        method,
        count,
        count == 1
            ? "the method has one result"
            : "the method has " + count + " results. Give a shape for each, in braces");
  }

  private List<Written> refuse(Element site, String reason) {
    reporter.refuse(site, Shape.class, reason);
    return List.of();
  }

  private List<Written> parse(Element site, int count, String otherwise) {
    AnnotationMirror mirror = Annotations.find(site, Shape.class);
    if (mirror == null) {
      return List.of();
    }
    List<AnnotationValue> values = Annotations.values(mirror, "value");
    if (values.size() != count) {
      hasBadNotation = true;
      reporter.reportAt(site, Shape.class, ProblemKind.INVALID_SHAPE, otherwise, "");
      return List.of();
    }
    List<Written> shapes = new ArrayList<>();
    for (AnnotationValue value : values) {
      String text = String.valueOf(value.getValue());
      try {
        ShapePattern shape = ShapePattern.parse(text);
        shapes.add(
            new Written(site, value, shape.renamed(name -> schemaNames.getOrDefault(name, name))));
      } catch (SyntaxException e) {
        hasBadNotation = true;
        report(site, value, e.reason(), e.column() - 1);
      }
    }
    return shapes;
  }

  private void report(Written written, Optional<ShapeRules.Fault> fault) {
    fault.ifPresent(
        found ->
            report(
                written.site(),
                written.value(),
                found.reason(),
                placeOf(found.culprit(), written.value())));
  }

  private int placeOf(String culprit, AnnotationValue value) {
    return TOKEN
        .matcher(String.valueOf(value.getValue()))
        .results()
        .filter(token -> schemaNames.getOrDefault(token.group(), token.group()).equals(culprit))
        .mapToInt(MatchResult::start)
        .findFirst()
        .orElse(0);
  }

  /** A compiler's caret stops at the start of a string, so the message has one of its own. */
  private void report(Element site, AnnotationValue value, String reason, int place) {
    String picture =
        "\n    %s\n    %s^"
            .formatted(String.valueOf(value.getValue()).replaceAll("\\s", " "), " ".repeat(place));
    reporter.printAt(
        site,
        Annotations.find(site, Shape.class),
        value,
        ProblemKind.INVALID_SHAPE,
        ProblemKind.INVALID_SHAPE.message(reason, picture));
  }
}
