package dev.opsmith.cli;

import dev.opsmith.listing.Listing;
import dev.opsmith.spi.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Finds the operators that a composite or a portable kernel may call, by following its bytecode
 * through other methods until it reaches stubs. It runs none of that code.
 */
final class CalledOperators {
  private static final String ROUTE = Type.getDescriptor(Route.class);

  private record Target(String owner, String name, String descriptor) {}

  /** What one method calls. A stub has an operator, and nothing else. */
  private static final class Body {
    final List<Target> targets = new ArrayList<>();
    @Nullable String operator;
    int firstLine = Integer.MAX_VALUE;
  }

  private static final class ClassFile {
    final Map<Target, Body> methods = new HashMap<>();
    @Nullable String superclass;
  }

  private final Catalog catalog;
  private final ClassLoader files;
  private final Map<String, ClassFile> classes = new HashMap<>();

  CalledOperators(Catalog catalog, ClassLoader files) {
    this.catalog = catalog;
    this.files = files;
  }

  /** Returns nothing for a method whose class is not there, as when only a listing was given. */
  Set<String> of(Listing.Method method) {
    Set<String> operators = new TreeSet<>();
    Set<Target> seen = new HashSet<>();
    Deque<Body> pending = new ArrayDeque<>(bodiesOf(method));
    while (!pending.isEmpty()) {
      Body body = pending.pop();
      if (body.operator != null) {
        operators.add(body.operator);
      } else {
        body.targets.stream()
            .filter(seen::add)
            .flatMap(target -> bodyOf(target).stream())
            .forEach(pending::add);
      }
    }
    return operators;
  }

  /**
   * A listing has no descriptors, so the line tells a method from its namesakes, if the class has
   * lines.
   */
  private List<Body> bodiesOf(Listing.Method method) {
    List<Body> namesakes =
        classes
            .computeIfAbsent(internalName(method.owner()), this::read)
            .methods
            .entrySet()
            .stream()
            .filter(each -> method.name().endsWith("#" + each.getKey().name()))
            .map(Map.Entry::getValue)
            .filter(each -> each.firstLine >= method.line())
            .toList();
    int nearest = namesakes.stream().mapToInt(each -> each.firstLine).min().orElse(0);
    return namesakes.stream()
        .filter(each -> method.line() == 0 || each.firstLine == nearest)
        .toList();
  }

  private Optional<Body> bodyOf(Target target) {
    ClassFile type = classes.computeIfAbsent(target.owner(), this::read);
    Body own = type.methods.get(target);
    return own != null || type.superclass == null
        ? Optional.ofNullable(own)
        : bodyOf(new Target(type.superclass, target.name(), target.descriptor()));
  }

  /** A listing writes a nested class with a dot. */
  private String internalName(String className) {
    String name = className.replace('.', '/');
    while (files.getResource(name + ".class") == null && name.contains("/")) {
      name = name.replaceFirst("/([^/]*)$", "\\$$1");
    }
    return name;
  }

  private ClassFile read(String owner) {
    ClassFile type = new ClassFile();
    try (InputStream in =
        owner.startsWith("java/") ? null : files.getResourceAsStream(owner + ".class")) {
      if (in != null) {
        ClassReader reader = new ClassReader(in);
        type.superclass = reader.getSuperName();
        reader.accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public MethodVisitor visitMethod(
                  int access,
                  String name,
                  String descriptor,
                  @Nullable String signature,
                  String @Nullable [] exceptions) {
                Body body = new Body();
                type.methods.put(new Target(owner, name, descriptor), body);
                return new BodyReader(body);
              }
            },
            ClassReader.SKIP_FRAMES);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return type;
  }

  /** A stub is known by reading its library's route, and then pushing its operator's number. */
  private final class BodyReader extends MethodVisitor {
    private final Body body;
    private @Nullable String registry;

    BodyReader(Body body) {
      super(Opcodes.ASM9);
      this.body = body;
    }

    @Override
    public void visitLineNumber(int line, Label start) {
      body.firstLine = Math.min(body.firstLine, line);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      registry = opcode == Opcodes.GETSTATIC && descriptor.equals(ROUTE) ? owner : null;
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.ICONST_0 && opcode <= Opcodes.ICONST_5) {
        visitIntInsn(Opcodes.BIPUSH, opcode - Opcodes.ICONST_0);
      }
    }

    @Override
    public void visitIntInsn(int opcode, int number) {
      if (registry != null) {
        body.operator = catalog.nameInRegistry(registry.replace('/', '.'), number);
        registry = null;
      }
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      body.targets.add(new Target(owner, name, descriptor));
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle lambda) {
          body.targets.add(new Target(lambda.getOwner(), lambda.getName(), lambda.getDesc()));
        }
      }
    }
  }
}
