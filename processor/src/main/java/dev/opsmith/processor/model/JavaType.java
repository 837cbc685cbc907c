package dev.opsmith.processor.model;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.opsmith.schema.Type;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The Java type of a kernel's parameter or result.
 *
 * @param name the type without its nullness: {@code long} for {@code @Nullable Long}
 * @param members the names of an enum's constants, or of a record's components
 */
public record JavaType(JavaKind kind, TypeName name, boolean nullable, List<String> members) {
  private static final AnnotationSpec NULLABLE =
      AnnotationSpec.builder(RuntimeClasses.NULLABLE).build();

  public static final JavaType TENSOR = of(JavaKind.TENSOR, false);

  public static JavaType of(JavaKind kind, boolean nullable) {
    return new JavaType(kind, kind.typeName(), nullable, List.of());
  }

  /** The schema type, with the length of a {@code @Length} or 0 for none. */
  public Type schemaType(int length) {
    String text =
        length == 0 ? kind.schemaType() : kind.schemaType().replace("[]", "[" + length + "]");
    return Type.parse(nullable ? text + "?" : text);
  }

  /** The type as the kernel declares it. */
  public TypeName declared() {
    return withNullness(name);
  }

  /** The type as a stub takes it, which is any number where the kernel takes a Scalar. */
  public TypeName inStub() {
    return switch (kind) {
      case SCALAR -> withNullness(ClassName.get(Number.class));
      case SCALAR_LIST -> withNullness(JavaKind.listOf(WildcardTypeName.subtypeOf(Number.class)));
      case SCALAR_ARRAY -> withNullness(ArrayTypeName.of(Number.class));
      default -> declared();
    };
  }

  /** The enum constant that a string in a schema names. */
  public Optional<String> constant(String text) {
    String wanted = text.toLowerCase(Locale.ROOT);
    return members.stream()
        .filter(each -> each.toLowerCase(Locale.ROOT).equals(wanted))
        .findFirst();
  }

  /** A type without its annotations and type arguments. */
  public static TypeName erase(TypeName type) {
    return (type instanceof ParameterizedTypeName generic ? generic.rawType() : type)
        .withoutAnnotations();
  }

  private TypeName withNullness(TypeName type) {
    return nullable ? type.box().annotated(NULLABLE) : type;
  }
}
