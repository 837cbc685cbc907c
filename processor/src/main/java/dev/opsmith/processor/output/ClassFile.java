package dev.opsmith.processor.output;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.TypePath;

/** The little of a class file that a compiler does not show to a processor. */
public final class ClassFile {
  /**
   * An annotation in a field's type.
   *
   * @param path empty for the whole type, {@code [} for an array's element, {@code 0;} for a type
   *     argument
   */
  public record TypeAnnotation(String field, String path, String descriptor) {}

  private static final int VERSION_OFFSET = 6;

  private final List<TypeAnnotation> typeAnnotations = new ArrayList<>();
  private final Set<String> methodAnnotations = new HashSet<>();
  private @Nullable String sourceFile;

  private ClassFile() {}

  /** Returns nothing if the bytes are no class file. */
  public static Optional<ClassFile> read(byte[] bytes) {
    try {
      // ASM refuses a version that is newer than it knows, though the parts that we read are alike.
      byte[] known =
          ByteBuffer.wrap(bytes.clone()).putShort(VERSION_OFFSET, (short) Opcodes.V17).array();
      ClassFile file = new ClassFile();
      new ClassReader(known).accept(file.new Visitor(), ClassReader.SKIP_CODE);
      return Optional.of(file);
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  public List<TypeAnnotation> typeAnnotations() {
    return typeAnnotations;
  }

  boolean hasMethodWith(Class<?> annotation) {
    return methodAnnotations.contains(annotation.descriptorString());
  }

  /** The source file's name without its folder, unless the compiler was told to leave it out. */
  @Nullable String sourceFile() {
    return sourceFile;
  }

  private final class Visitor extends ClassVisitor {
    Visitor() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitSource(String source, String debug) {
      sourceFile = source;
    }

    @Override
    public FieldVisitor visitField(
        int access, String name, String type, String generic, Object value) {
      return new FieldVisitor(api) {
        @Override
        public @Nullable AnnotationVisitor visitTypeAnnotation(
            int target, TypePath path, String descriptor, boolean visible) {
          typeAnnotations.add(new TypeAnnotation(name, Objects.toString(path, ""), descriptor));
          return null;
        }
      };
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String type, String generic, String[] thrown) {
      return new MethodVisitor(api) {
        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
          methodAnnotations.add(descriptor);
          return null;
        }
      };
    }
  }
}
