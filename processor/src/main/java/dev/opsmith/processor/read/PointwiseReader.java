package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Mutable;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Out;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.listing.ListedBodies;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Reads a {@code @Pointwise} method's bodies and twins. A class file tells all of it too. */
final class PointwiseReader {
  private static final Map<String, JavaKind> ELEMENTS =
      Map.of(
          "double",
          JavaKind.DOUBLE,
          "float",
          JavaKind.FLOAT,
          "long",
          JavaKind.LONG,
          "int",
          JavaKind.INT,
          "boolean",
          JavaKind.BOOLEAN);
  private static final Map<String, JavaKind> VECTORS =
      Map.of(
          "DoubleVector",
          JavaKind.DOUBLE,
          "FloatVector",
          JavaKind.FLOAT,
          "LongVector",
          JavaKind.LONG,
          "IntVector",
          JavaKind.INT);

  private static final String COMPLEX = "ComplexNumber";

  private final Reporter reporter;
  private final Elements elements;
  private final PointwiseCompiler compiler;
  private final Map<TypeElement, Map<String, List<ExecutableElement>>> methodsByName =
      new HashMap<>();

  PointwiseReader(Elements elements, PointwiseCompiler compiler, Reporter reporter) {
    this.compiler = compiler;
    this.elements = elements;
    this.reporter = reporter;
  }

  /** Whether this method without an {@code @Op} is a further body of one that has it. */
  boolean isFurtherBody(ExecutableElement method) {
    return Annotations.has(method, Pointwise.class)
        && namesakes(Compilation.ownerOf(method), method).stream()
            .anyMatch(
                other ->
                    Annotations.has(other, Op.class) && Annotations.has(other, Pointwise.class));
  }

  /** Takes what the previous listing says of the bodies, if their class is not being compiled. */
  Body.Pointwise read(ExecutableElement method, MethodRules rules, @Nullable ListedBodies earlier) {
    AnnotationMirror annotation = Objects.requireNonNull(Annotations.find(method, Pointwise.class));
    String element = elementType(method);
    List<Role> roles =
        method.getParameters().stream().map(parameter -> role(parameter, element)).toList();
    String operator = Objects.requireNonNull(Annotations.text(method, Op.class));
    checkSignature(method, operator, roles);
    Map<JavaKind, ExecutableElement> bodies = new EnumMap<>(JavaKind.class);
    Set<JavaKind> throwing = EnumSet.noneOf(JavaKind.class);
    Body.ComplexBody complex = null;
    Set<Boolean> predicates = new HashSet<>();
    Set<String> lints = new TreeSet<>();
    for (ExecutableElement body :
        roles.contains(Role.OPERAND) ? bodies(method) : List.<ExecutableElement>of()) {
      rules.check(body);
      Annotations.addDeprecations(elements, body, lints);
      boolean isComplex =
          !body.equals(method) && typeOfOperands(body, method, roles).equals(COMPLEX);
      JavaKind kind = isComplex ? null : elementKind(body, method, roles);
      if (isComplex) {
        complex = complexBody(body);
      } else if (kind != null) {
        bodies.put(kind, body);
        throwing.addAll(body.getThrownTypes().isEmpty() ? Set.of() : Set.of(kind));
      }
      if ((isComplex || (kind != null && kind != JavaKind.BOOLEAN))
          && predicates.add(body.getReturnType().getKind() == TypeKind.BOOLEAN)
          && predicates.size() > 1) {
        report(body, "some of its bodies return boolean and others a number. Make them agree");
      }
    }
    boolean predicate = predicates.contains(true);
    TypeElement vector = vectorClass(method);
    Set<JavaKind> twins =
        vector == null ? Set.of() : twins(vector, method, roles, predicate, rules, lints);
    String overload = Annotations.text(method, Overload.class);
    Body.Loop loop =
        new Body.Loop(
            overload == null ? operator : operator + "." + overload,
            roles,
            predicate,
            bodies.keySet(),
            throwing,
            complex,
            refused(annotation),
            vector == null ? null : ClassName.get(vector),
            twins,
            lints);
    if (!bodies.isEmpty()
        && ELEMENTS.values().stream().allMatch(kind -> loop.computedAs(kind).isEmpty())) {
      report(method, "it refuses every dtype that it has a body for. Take one out of 'refuses'");
    }
    checkForms(method, annotation, roles);
    return new Body.Pointwise(
        Body.Form.FUNCTIONAL, loop, compiler.compile(method, bodies, loop, earlier));
  }

  private Body.ComplexBody complexBody(ExecutableElement body) {
    String returned = TypeReader.display(body.getReturnType());
    if (!List.of(COMPLEX, "double", "boolean").contains(returned)) {
      report(body, "it returns " + returned + ". Return " + COMPLEX + ", double or boolean");
    }
    return new Body.ComplexBody(returned.equals("double"), !body.getThrownTypes().isEmpty());
  }

  private void checkSignature(ExecutableElement method, String operator, List<Role> roles) {
    if (Names.isInPlace(operator)) {
      report(method, "its in-place form is generated. Drop the underscore from the name");
    } else if (!roles.contains(Role.OPERAND)) {
      report(
          method,
          "it takes no element. Give it a double, float, long, int or boolean that is not @Uniform");
    }
  }

  /** Returns the type of the elements that a body computes with, or null after a report. */
  private @Nullable JavaKind elementKind(
      ExecutableElement body, ExecutableElement method, List<Role> roles) {
    String type = typeOfOperands(body, method, roles);
    String returned = TypeReader.display(body.getReturnType());
    JavaKind kind = ELEMENTS.get(type);
    if (type.equals(COMPLEX)) {
      report(
          body,
          "the @Op method cannot be the complex body. Give it real elements, and add a method of the same name with @Pointwise alone for "
              + COMPLEX);
    } else if (kind == null) {
      report(
          body,
          "its elements are not of one type, or it differs from the @Op method in something else. Use double, float, long, int or boolean, and mark what is no tensor @Uniform");
    } else if (!returned.equals(type) && !returned.equals("boolean")) {
      report(body, "it returns " + returned + ". Return " + type + " or boolean");
    } else {
      return kind;
    }
    return null;
  }

  private void checkForms(ExecutableElement method, AnnotationMirror annotation, List<Role> roles) {
    String inPlace =
        Annotations.value(annotation, "inPlace") == null
            ? Pointwise.USUAL
            : Annotations.text(annotation, "inPlace");
    if (roles.indexOf(Role.OPERAND) > 0
        && !List.of(Pointwise.USUAL, Pointwise.OMIT).contains(inPlace)) {
      report(
          method,
          "its first parameter is a mask or @Uniform, so cannot be written to. Remove 'inPlace'");
    }
    for (VariableElement parameter : method.getParameters()) {
      if (Annotations.schemaName(parameter).equals("out")
          && !Annotations.text(annotation, "out").equals(Pointwise.OMIT)) {
        report(parameter, "the generated out argument is called out too. Rename this parameter");
      }
    }
  }

  /** The type of the first element that is a number; boolean if none is. */
  private static String elementType(ExecutableElement method) {
    return method.getParameters().stream()
        .filter(parameter -> !Annotations.has(parameter, Uniform.class))
        .map(parameter -> TypeReader.display(parameter.asType()))
        .filter(type -> !type.equals("boolean"))
        .findFirst()
        .orElse("boolean");
  }

  private Role role(VariableElement parameter, String element) {
    String type = TypeReader.display(parameter.asType());
    if (List.of(Out.class, Mutable.class, Aliased.class).stream()
        .anyMatch(mark -> Annotations.has(parameter, mark))) {
      report(
          parameter,
          "an element is only read. Remove the annotation; the out and in-place forms are generated");
    }
    if (!Annotations.has(parameter, Uniform.class)) {
      if (Nullness.of(parameter, parameter.asType()).ofValue()) {
        report(parameter, "an element cannot be null. Remove @Nullable, or mark it @Uniform");
      }
      if (Annotations.has(parameter, Default.class)) {
        report(
            parameter,
            parameter.getSimpleName()
                + " has a default, but stands for an element of a tensor. Mark it @Uniform to make it one value for the whole call, or remove @Default");
      }
      return type.equals("boolean") && !element.equals(type) ? Role.MASK : Role.OPERAND;
    }
    if (type.equals("Tensor") || type.equals("List<Tensor>")) {
      report(parameter, "a tensor cannot be @Uniform. Take one of its elements instead");
    }
    return Role.UNIFORM;
  }

  private List<ExecutableElement> bodies(ExecutableElement method) {
    List<ExecutableElement> bodies = new ArrayList<>(List.of(method));
    namesakes(Compilation.ownerOf(method), method).stream()
        .filter(
            other -> Annotations.has(other, Pointwise.class) && !Annotations.has(other, Op.class))
        .forEach(bodies::add);
    for (ExecutableElement further : bodies.subList(1, bodies.size())) {
      if (!Objects.requireNonNull(Annotations.find(further, Pointwise.class))
          .getElementValues()
          .isEmpty()) {
        report(further, "a further body takes no options. Give them on the @Op method");
      }
    }
    return bodies;
  }

  /** The one type that a body has for its operands, if it is like {@code method} in all else. */
  private static String typeOfOperands(
      ExecutableElement body, ExecutableElement method, List<Role> roles) {
    Set<String> types = new HashSet<>();
    for (int i = 0; i < roles.size(); i++) {
      String type = TypeReader.display(body.getParameters().get(i).asType());
      if (roles.get(i) == Role.OPERAND) {
        types.add(type);
      } else if (!type.equals(TypeReader.display(method.getParameters().get(i).asType()))) {
        return "";
      }
    }
    return types.size() == 1 ? types.iterator().next() : "";
  }

  private Set<JavaKind> twins(
      TypeElement vector,
      ExecutableElement method,
      List<Role> roles,
      boolean predicate,
      MethodRules rules,
      Set<String> lints) {
    Set<JavaKind> twins = EnumSet.noneOf(JavaKind.class);
    for (ExecutableElement twin : namesakes(vector, method)) {
      String type = typeOfOperands(twin, method, roles);
      JavaKind kind = VECTORS.get(type);
      if (kind != null && TypeReader.display(twin.getReturnType()).equals(type)) {
        rules.check(twin);
        Annotations.addDeprecations(elements, twin, lints);
        twins.add(kind);
      }
    }
    if (predicate || roles.contains(Role.MASK)) {
      report(method, "a vector twin cannot take or return booleans. Remove 'vector'");
    } else if (twins.isEmpty()) {
      report(
          method,
          "%s has no twin of it. Add a static %s that takes and returns vectors, such as FloatVector, in place of elements"
              .formatted(vector.getSimpleName(), method.getSimpleName()));
    }
    return twins;
  }

  /** A class's methods with the name of {@code method}, and as many parameters. */
  private List<ExecutableElement> namesakes(TypeElement type, ExecutableElement method) {
    return methodsByName
        .computeIfAbsent(
            type,
            key ->
                ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                    .collect(Collectors.groupingBy(PointwiseReader::key)))
        .getOrDefault(key(method), List.of());
  }

  private static String key(ExecutableElement method) {
    return method.getSimpleName() + "/" + method.getParameters().size();
  }

  /** The class with a method's twins, if it is pointwise and names one. */
  static @Nullable TypeElement vectorClass(ExecutableElement method) {
    AnnotationMirror annotation = Annotations.find(method, Pointwise.class);
    AnnotationValue value = annotation == null ? null : Annotations.value(annotation, "vector");
    return value != null && value.getValue() instanceof TypeMirror type
        ? TypeReader.elementOf(type)
        : null;
  }

  private static Set<String> refused(AnnotationMirror annotation) {
    AnnotationValue value = Annotations.value(annotation, "refuses");
    Set<String> names = new TreeSet<>();
    if (value != null && value.getValue() instanceof List<?> values) {
      for (Object each : values) {
        if (((AnnotationValue) each).getValue() instanceof VariableElement constant) {
          names.add(constant.getSimpleName().toString());
        }
      }
    }
    return names;
  }

  private void report(Element element, String fault) {
    reporter.report(element, ProblemKind.INVALID_POINTWISE, fault);
  }
}
