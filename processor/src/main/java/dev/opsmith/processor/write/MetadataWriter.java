package dev.opsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Writes the classes by which later compilations learn who owns a namespace, and what is in it.
 * They are class files without sources, or their packages would show in a library's Javadoc.
 */
public final class MetadataWriter {
  private MetadataWriter() {}

  /** Returns a source file that needs nothing but the library's name. */
  public static JavaFile marker(LibraryName name) {
    return SourceFiles.of(
        name.marker(),
        TypeSpec.interfaceBuilder(name.marker())
            .addJavadoc("Makes the compiler run the round in which the facade is written.\n"));
  }

  /** Returns the bytes of each class. */
  public static Map<ClassName, byte[]> classes(Library library, List<String> providers) {
    LibraryName name = library.name();
    ClassName schemas = LibraryName.schemasOf(name.id());
    List<String> overloads =
        library.operators().stream().map(each -> KnownOperator.of(each, name).encode()).toList();
    return Map.of(
        name.metadata(),
        annotated(
            name.metadata(),
            RuntimeClasses.LIBRARY_METADATA,
            members -> members.visit("facade", name.facade().canonicalName())),
        schemas,
        annotated(
            schemas,
            RuntimeClasses.LIBRARY_SCHEMAS,
            members -> {
              addArray(members, "overloads", overloads);
              addArray(members, "extensions", providers);
              addArray(members, "formerly", library.formerNames());
            }));
  }

  private static byte[] annotated(
      ClassName type, ClassName annotation, Consumer<AnnotationVisitor> members) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(
        Opcodes.V17,
        Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT,
        internalName(type),
        null,
        "java/lang/Object",
        null);
    AnnotationVisitor visitor =
        writer.visitAnnotation("L" + internalName(annotation) + ";", /* visible= */ false);
    members.accept(visitor);
    visitor.visitEnd();
    writer
        .visitAnnotation("L" + internalName(RuntimeClasses.GENERATED) + ";", /* visible= */ false)
        .visitEnd();
    return writer.toByteArray();
  }

  private static void addArray(AnnotationVisitor members, String name, List<String> values) {
    AnnotationVisitor array = members.visitArray(name);
    values.forEach(value -> array.visit(null, value));
    array.visitEnd();
  }

  private static String internalName(ClassName type) {
    return type.canonicalName().replace('.', '/');
  }
}
