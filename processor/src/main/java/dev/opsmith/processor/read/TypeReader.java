package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Recognizes the Java types that have a schema type. */
final class TypeReader {

  /** By the name that {@link #key} gives. */
  private static final Map<String, JavaKind> KINDS = kindsByName();

  private TypeReader() {}

  /** The type, or null if it has no schema type. */
  static @Nullable JavaType read(TypeMirror type, Nullness nullness) {
    boolean nullable = nullness.ofValue();
    if (unresolvedPart(type) != null) {
      return null;
    }
    String key = key(type);
    JavaKind kind = KINDS.get(key);
    if (kind != null) {
      boolean isBoxed = kind.typeName().isPrimitive() && !type.getKind().isPrimitive();
      boolean fits =
          kind.typeName().isPrimitive()
              ? isBoxed == nullable
              : !(kind == JavaKind.VOID && nullable);
      if (nullness.ofElements() && kind == JavaKind.TENSOR_LIST) {
        return JavaType.of(JavaKind.OPTIONAL_TENSOR_LIST, nullable);
      }
      return fits && !nullness.ofElements() ? JavaType.of(kind, nullable) : null;
    }
    TypeElement element = elementOf(type);
    if (element != null && element.getKind() == ElementKind.ENUM && !hasCaseClash(element)) {
      return new JavaType(JavaKind.ENUM, ClassName.get(element), nullable, constants(element));
    }
    if (element != null && element.getKind() == ElementKind.RECORD) {
      boolean fits =
          !nullable
              && element.getTypeParameters().isEmpty()
              && !element.getRecordComponents().isEmpty();
      return fits
          ? new JavaType(
              JavaKind.RECORD,
              ClassName.get(element),
              false,
              element.getRecordComponents().stream()
                  .map(each -> each.getSimpleName().toString())
                  .toList())
          : null;
    }
    return null;
  }

  /** An unresolved type equals every other on javac, so it is looked for first. */
  static @Nullable TypeMirror unresolvedPart(TypeMirror type) {
    if (type.getKind() == TypeKind.ERROR) {
      return type;
    }
    List<? extends TypeMirror> parts =
        type instanceof ArrayType array ? List.of(array.getComponentType()) : arguments(type);
    return parts.stream()
        .map(TypeReader::unresolvedPart)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  static @Nullable TypeElement elementOf(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        ? (TypeElement) ((DeclaredType) type).asElement()
        : null;
  }

  /** Whether a class is, extends or implements one of this name. It copes with unresolved ones. */
  static boolean isSubtype(TypeElement type, ClassName wanted) {
    return type.getQualifiedName().toString().equals(wanted.canonicalName())
        || Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
            .map(TypeReader::elementOf)
            .anyMatch(above -> above != null && isSubtype(above, wanted));
  }

  /** The classes that a call to this method names: its own, its result's and its parameters'. */
  static List<TypeElement> classesUsedBy(ExecutableElement method) {
    List<TypeElement> classes = new ArrayList<>(List.of(Compilation.ownerOf(method)));
    List<TypeMirror> types = new ArrayList<>(List.of(method.getReturnType()));
    method.getParameters().forEach(parameter -> types.add(parameter.asType()));
    types.stream().map(TypeReader::elementOf).filter(Objects::nonNull).forEach(classes::add);
    return classes;
  }

  static List<? extends TypeMirror> arguments(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        ? ((DeclaredType) type).getTypeArguments()
        : List.of();
  }

  private static boolean hasCaseClash(TypeElement enumType) {
    List<String> names = constants(enumType);
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count()
        < names.size();
  }

  /** The type with simple names and no annotations, for messages. */
  static String display(TypeMirror type) {
    return name(type, /* qualified= */ false);
  }

  /** The type with qualified names and no type arguments. */
  static String erasure(TypeMirror type) {
    return key(type).replaceFirst("<.*>", "");
  }

  private static String key(TypeMirror type) {
    return name(type, /* qualified= */ true);
  }

  private static String name(TypeMirror type, boolean qualified) {
    if (type instanceof ArrayType array) {
      return name(array.getComponentType(), qualified) + "[]";
    }
    if (type.getKind() == TypeKind.WILDCARD) {
      TypeMirror bound = ((WildcardType) type).getExtendsBound();
      return bound == null ? "?" : "? extends " + name(bound, qualified);
    }
    TypeElement element = elementOf(type);
    if (element == null) {
      return type.getKind().isPrimitive()
          ? type.getKind().name().toLowerCase(Locale.ROOT)
          : type.toString();
    }
    String name = (qualified ? element.getQualifiedName() : element.getSimpleName()).toString();
    return arguments(type).isEmpty()
        ? name
        : arguments(type).stream()
            .map(each -> name(each, qualified))
            .collect(Collectors.joining(", ", name + "<", ">"));
  }

  private static List<String> constants(TypeElement enumType) {
    return enumType.getEnclosedElements().stream()
        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
        .map(member -> member.getSimpleName().toString())
        .toList();
  }

  private static Map<String, JavaKind> kindsByName() {
    Map<String, JavaKind> kinds = new HashMap<>();
    for (JavaKind kind : JavaKind.values()) {
      TypeName name = kind.typeName();
      if (kind != JavaKind.ENUM
          && kind != JavaKind.RECORD
          && kind != JavaKind.OPTIONAL_TENSOR_LIST) {
        kinds.put(name.toString(), kind);
      }
      if (name.isPrimitive()) {
        kinds.put(name.box().toString(), kind);
      }
    }
    return Map.copyOf(kinds);
  }
}
