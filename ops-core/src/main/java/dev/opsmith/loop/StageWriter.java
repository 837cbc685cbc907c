package dev.opsmith.loop;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the bytecode of a {@link StageLoop}: one counted loop, whose body computes each node into
 * a local variable of its own. A subclass says how a value is loaded, computed and stored.
 */
abstract class StageWriter {
  private static final int ARRAYS = 1;
  private static final int OFFSETS = 2;
  private static final int UNIFORMS = 3;
  private static final int COUNT = 4;
  private static final int INDEX = 5;

  final StagePlan.Stage stage;
  final MethodVisitor code;

  private final ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_FRAMES);

  /** For each slot, the variable with its array. The next one has its offset. */
  private final Map<Integer, Integer> arrays = new HashMap<>();

  private final Map<Expression, Integer> uniforms = new HashMap<>();
  private final Map<Expression, Integer> values = new HashMap<>();
  private int nextVariable = INDEX + 1;

  StageWriter(StagePlan.Stage stage) {
    this.stage = stage;
    String name = Type.getInternalName(StageLoop.class);
    file.visit(
        V17,
        ACC_FINAL | ACC_SUPER,
        name + "$Generated",
        null,
        "java/lang/Object",
        new String[] {name});
    MethodVisitor constructor = file.visitMethod(0, "<init>", "()V", null, null);
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    constructor.visitInsn(RETURN);
    constructor.visitMaxs(0, 0);
    this.code = file.visitMethod(ACC_PUBLIC, "run", "([Ljava/lang/Object;[I[JI)I", null, null);
  }

  /** Returns how many elements one turn of the loop does. */
  abstract int step();

  /** Returns the type of a node's variable. */
  abstract Type variableType(ValueType type);

  /** Leaves the value of a constant or a uniform node on the stack. */
  abstract void writeUniform(Expression node);

  abstract void writeLoad(Expression node, int slot);

  abstract void writeStore(Expression node, int slot);

  /** Leaves the value of a node that has operands on the stack. */
  abstract void writeOperation(Expression node);

  /** Leaves a boolean on the stack: whether a condition holds for any element of this turn. */
  abstract void writeAny(Expression condition);

  final StageLoop define() {
    writeMethod();
    try {
      Class<?> hidden =
          MethodHandles.lookup().defineHiddenClass(file.toByteArray(), true).lookupClass();
      return (StageLoop) hidden.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a generated loop cannot be loaded", e);
    }
  }

  /** Puts a node's value on the stack. */
  final void push(Expression node) {
    code.visitVarInsn(
        variableType(node.type()).getOpcode(ILOAD), Objects.requireNonNull(values.get(node)));
  }

  /** Puts a constant or a uniform node on the stack as a primitive. */
  final void pushPrimitive(Expression node) {
    if (node.is(Operation.CONSTANT)) {
      code.visitLdcInsn(node.type().box(node.value()));
    } else {
      code.visitVarInsn(
          primitive(node.type()).getOpcode(ILOAD), Objects.requireNonNull(uniforms.get(node)));
    }
  }

  /** Puts a slot's array on the stack, and the index of this turn in it. */
  final void pushPlace(int slot) {
    int array = Objects.requireNonNull(arrays.get(slot));
    code.visitVarInsn(ALOAD, array);
    code.visitVarInsn(ILOAD, array + 1);
    code.visitVarInsn(ILOAD, INDEX);
    code.visitInsn(IADD);
  }

  final void invoke(Class<?> owner, String name, Class<?>... parameters) {
    try {
      invoke(owner.getMethod(name, parameters));
    } catch (NoSuchMethodException e) {
      throw new LinkageError(owner.getName() + " has changed", e);
    }
  }

  final void invoke(Method method) {
    boolean isOfInterface = method.getDeclaringClass().isInterface();
    code.visitMethodInsn(
        Modifier.isStatic(method.getModifiers())
            ? INVOKESTATIC
            : isOfInterface ? INVOKEINTERFACE : INVOKEVIRTUAL,
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method),
        isOfInterface);
  }

  /** Turns the integer on the stack into the floating-point number with its bits. */
  final void fromBits(ValueType floating) {
    if (floating == ValueType.FLOAT) {
      invoke(Float.class, "intBitsToFloat", int.class);
    } else {
      invoke(Double.class, "longBitsToDouble", long.class);
    }
  }

  static Type primitive(ValueType type) {
    return Type.getType(type.javaType());
  }

  private void writeMethod() {
    stage.loads().forEach(this::fetchArray);
    stage.stores().forEach(this::fetchArray);
    stage.nodes().forEach(node -> node.operands().forEach(this::fetchIfUniform));
    stage.stores().keySet().forEach(this::fetchIfUniform);
    Label turn = new Label();
    Label end = new Label();
    code.visitInsn(ICONST_0);
    code.visitVarInsn(ISTORE, INDEX);
    code.visitLabel(turn);
    code.visitVarInsn(ILOAD, INDEX);
    code.visitVarInsn(ILOAD, COUNT);
    code.visitJumpInsn(IF_ICMPGE, end);
    for (Expression node : stage.nodes()) {
      node.operands().forEach(this::read);
      if (node.is(Operation.UNLESS)) {
        writeAny(node.operand(0));
        code.visitJumpInsn(IFNE, end);
        push(node.operand(1));
      } else {
        writeOperation(node);
      }
      keep(node);
    }
    // The stores come last, because the result may be written over an operand.
    stage.stores().keySet().forEach(this::read);
    stage.stores().forEach(this::writeStore);
    code.visitIincInsn(INDEX, step());
    code.visitJumpInsn(GOTO, turn);
    code.visitLabel(end);
    code.visitVarInsn(ILOAD, INDEX);
    code.visitInsn(IRETURN);
    code.visitMaxs(0, 0);
  }

  /** An input is read just before its first use, so that few registers are taken at a time. */
  private void read(Expression node) {
    if (!values.containsKey(node)) {
      Integer slot = stage.loads().get(node);
      if (slot == null) {
        writeUniform(node);
      } else {
        writeLoad(node, slot);
      }
      keep(node);
    }
  }

  private void keep(Expression node) {
    values.put(node, storeInNewVariable(variableType(node.type())));
  }

  private void fetchArray(Expression node, int slot) {
    Type array = Type.getType(stage.storedType(node).javaType().arrayType());
    pushEntry(ARRAYS, slot, AALOAD);
    code.visitTypeInsn(CHECKCAST, array.getInternalName());
    arrays.put(slot, storeInNewVariable(array));
    pushEntry(OFFSETS, slot, IALOAD);
    storeInNewVariable(Type.INT_TYPE);
  }

  private void fetchIfUniform(Expression node) {
    if (node.is(Operation.UNIFORM) && !uniforms.containsKey(node)) {
      pushEntry(UNIFORMS, (int) node.value(), LALOAD);
      if (node.type().bits() < Long.SIZE) {
        code.visitInsn(L2I);
      }
      if (node.type().isFloating()) {
        fromBits(node.type());
      }
      uniforms.put(node, storeInNewVariable(primitive(node.type())));
    }
  }

  private void pushEntry(int array, int index, int opcode) {
    code.visitVarInsn(ALOAD, array);
    code.visitLdcInsn(index);
    code.visitInsn(opcode);
  }

  private int storeInNewVariable(Type type) {
    int variable = nextVariable;
    code.visitVarInsn(type.getOpcode(ISTORE), variable);
    nextVariable += type.getSize();
    return variable;
  }
}
