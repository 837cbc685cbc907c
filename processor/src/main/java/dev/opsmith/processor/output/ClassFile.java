package dev.opsmith.processor.output;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The little of a class file that a compiler does not show to a processor (JVMS, chapter 4). */
public final class ClassFile {
  /** Where in a field's type an annotation stands. */
  public enum Position {
    WHOLE,
    ARRAY_ELEMENT,
    TYPE_ARGUMENT,
    DEEPER
  }

  /** An annotation in a field's type, by its descriptor: {@code Lorg/acme/Nullable;}. */
  public record TypeAnnotation(String field, Position position, String descriptor) {}

  private static final int MAGIC = 0xCAFEBABE;

  private final Map<Integer, String> texts = new HashMap<>();
  private final List<TypeAnnotation> typeAnnotations = new ArrayList<>();
  private @Nullable String sourceFile;

  /** Throws an {@code IOException} if the bytes are no class file. */
  public ClassFile(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    if (in.readInt() != MAGIC) {
      throw new IOException("not a class file");
    }
    in.skipNBytes(4); // The version.
    readConstants(in);
    in.skipNBytes(6); // The flags, the class and its superclass.
    in.skipNBytes(2L * in.readUnsignedShort()); // The interfaces.
    readMembers(in, /* areFields= */ true);
    readMembers(in, /* areFields= */ false);
    readAttributes(in, null);
  }

  public List<TypeAnnotation> typeAnnotations() {
    return typeAnnotations;
  }

  /** Whether this annotation may be on the class or a member: its name is among the constants. */
  boolean mentions(Class<?> annotation) {
    return texts.containsValue(annotation.descriptorString());
  }

  /** The source file's name without its folder, unless the compiler was told to leave it out. */
  @Nullable String sourceFile() {
    return sourceFile;
  }

  private void readConstants(DataInputStream in) throws IOException {
    int count = in.readUnsignedShort();
    for (int index = 1; index < count; index++) {
      int tag = in.readUnsignedByte();
      switch (tag) {
        case 1 -> texts.put(index, in.readUTF());
        case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 3, 4, 9, 10, 11, 12, 17, 18 -> in.skipNBytes(4);
        case 5, 6 -> {
          in.skipNBytes(8);
          index++; // A long or a double takes two places.
        }
        default -> throw new IOException("unknown kind of constant: " + tag);
      }
    }
  }

  private void readMembers(DataInputStream in, boolean areFields) throws IOException {
    for (int count = in.readUnsignedShort(); count > 0; count--) {
      in.skipNBytes(2); // The flags.
      String name = text(in);
      in.skipNBytes(2); // The type.
      readAttributes(in, areFields ? name : null);
    }
  }

  private void readAttributes(DataInputStream in, @Nullable String field) throws IOException {
    for (int count = in.readUnsignedShort(); count > 0; count--) {
      String name = text(in);
      long length = Integer.toUnsignedLong(in.readInt());
      if (name.equals("SourceFile")) {
        sourceFile = text(in);
      } else if (field != null && name.matches("Runtime(Inv|V)isibleTypeAnnotations")) {
        readTypeAnnotations(in, field);
      } else {
        in.skipNBytes(length);
      }
    }
  }

  private void readTypeAnnotations(DataInputStream in, String field) throws IOException {
    for (int count = in.readUnsignedShort(); count > 0; count--) {
      in.skipNBytes(1); // The target, which is the field.
      byte[] path = in.readNBytes(2 * in.readUnsignedByte());
      typeAnnotations.add(new TypeAnnotation(field, position(path), text(in)));
      skipElements(in);
    }
  }

  /** Each step of a path is its kind and an index. */
  private static Position position(byte[] path) {
    if (path.length != 2) {
      return path.length == 0 ? Position.WHOLE : Position.DEEPER;
    }
    return switch (path[0]) {
      case 0 -> Position.ARRAY_ELEMENT;
      case 3 -> Position.TYPE_ARGUMENT;
      default -> Position.DEEPER;
    };
  }

  private static void skipElements(DataInputStream in) throws IOException {
    for (int count = in.readUnsignedShort(); count > 0; count--) {
      in.skipNBytes(2); // The name.
      skipValue(in);
    }
  }

  private static void skipValue(DataInputStream in) throws IOException {
    switch (in.readUnsignedByte()) {
      case 'e' -> in.skipNBytes(4);
      case '@' -> {
        in.skipNBytes(2);
        skipElements(in);
      }
      case '[' -> {
        for (int count = in.readUnsignedShort(); count > 0; count--) {
          skipValue(in);
        }
      }
      default -> in.skipNBytes(2);
    }
  }

  private String text(DataInputStream in) throws IOException {
    String text = texts.get(in.readUnsignedShort());
    if (text == null) {
      throw new IOException("a name is not among the constants");
    }
    return text;
  }
}
