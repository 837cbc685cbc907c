package dev.opsmith.processor.model;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.List;

/** The Java types that a kernel can take and return, each with its schema type. */
public enum JavaKind {
  TENSOR("Tensor", RuntimeClasses.TENSOR),
  TENSOR_LIST("Tensor[]", listOf(RuntimeClasses.TENSOR)),
  OPTIONAL_TENSOR_LIST(
      "Tensor?[]",
      listOf(
          RuntimeClasses.TENSOR.annotated(
              AnnotationSpec.builder(RuntimeClasses.NULLABLE).build()))),
  LONG("int", TypeName.LONG),
  INT("int", TypeName.INT),
  DOUBLE("float", TypeName.DOUBLE),
  FLOAT("float", TypeName.FLOAT),
  BOOLEAN("bool", TypeName.BOOLEAN),
  STRING("str", ClassName.get(String.class)),
  LONG_ARRAY("int[]", ArrayTypeName.of(TypeName.LONG)),
  INT_ARRAY("int[]", ArrayTypeName.of(TypeName.INT)),
  DOUBLE_ARRAY("float[]", ArrayTypeName.of(TypeName.DOUBLE)),
  FLOAT_ARRAY("float[]", ArrayTypeName.of(TypeName.FLOAT)),
  BOOLEAN_ARRAY("bool[]", ArrayTypeName.of(TypeName.BOOLEAN)),
  SCALAR("Scalar", RuntimeClasses.SCALAR),
  SCALAR_LIST("Scalar[]", listOf(RuntimeClasses.SCALAR)),
  SCALAR_ARRAY("Scalar[]", ArrayTypeName.of(RuntimeClasses.SCALAR)),
  DTYPE("ScalarType", RuntimeClasses.type("DType")),
  LAYOUT("Layout", RuntimeClasses.type("Layout")),
  MEMORY_FORMAT("MemoryFormat", RuntimeClasses.type("MemoryFormat")),
  DEVICE("Device", RuntimeClasses.DEVICE),
  GENERATOR("Generator", RuntimeClasses.type("Generator")),
  /** An enum of the user's. */
  ENUM("str", ClassName.get(Enum.class)),
  /** A record of the user's, as a result. */
  RECORD("", ClassName.get(Record.class)),
  VOID("", TypeName.VOID);

  private final String schemaType;

  @SuppressWarnings("ImmutableEnumChecker") // A TypeName only caches its own text.
  private final TypeName typeName;

  JavaKind(String schemaType, TypeName typeName) {
    this.schemaType = schemaType;
    this.typeName = typeName;
  }

  public TypeName typeName() {
    return typeName;
  }

  public boolean isArray() {
    return typeName instanceof ArrayTypeName;
  }

  String schemaType() {
    return schemaType;
  }

  static TypeName listOf(TypeName element) {
    return ParameterizedTypeName.get(ClassName.get(List.class), element);
  }
}
