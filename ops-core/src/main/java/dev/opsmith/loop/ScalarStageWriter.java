package dev.opsmith.loop;

import static org.objectweb.asm.Opcodes.D2F;
import static org.objectweb.asm.Opcodes.D2I;
import static org.objectweb.asm.Opcodes.D2L;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.F2D;
import static org.objectweb.asm.Opcodes.F2I;
import static org.objectweb.asm.Opcodes.F2L;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2D;
import static org.objectweb.asm.Opcodes.I2F;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPGT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2D;
import static org.objectweb.asm.Opcodes.L2F;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LCMP;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;
import java.util.Locale;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Writes a stage that computes one element at a time. */
final class ScalarStageWriter extends StageWriter {
  ScalarStageWriter(StagePlan.Stage stage) {
    super(stage);
  }

  @Override
  int step() {
    return 1;
  }

  @Override
  Type variableType(ValueType type) {
    return primitive(type);
  }

  @Override
  void writeUniform(Expression node) {
    pushPrimitive(node);
  }

  @Override
  void writeLoad(Expression node, int slot) {
    pushPlace(slot);
    code.visitInsn(primitive(node.type()).getOpcode(IALOAD));
  }

  @Override
  void writeStore(Expression node, int slot) {
    pushPlace(slot);
    push(node);
    code.visitInsn(primitive(node.type()).getOpcode(IASTORE));
  }

  @Override
  void writeAny(Expression condition) {
    push(condition);
  }

  @Override
  void writeOperation(Expression node) {
    if (node.is(Operation.SELECT)) {
      push(node.operand(0));
      choose(IFEQ, () -> push(node.operand(1)), () -> push(node.operand(2)));
      return;
    }
    node.operands().forEach(this::push);
    ValueType type = node.operand(0).type();
    Class<?> java = type.javaType();
    String name = node.operation().name().toLowerCase(Locale.ROOT);
    switch (node.operation()) {
      case ADD -> instruction(IADD, type);
      case SUBTRACT -> instruction(ISUB, type);
      case MULTIPLY -> instruction(IMUL, type);
      case DIVIDE -> instruction(IDIV, type);
      case REMAINDER -> instruction(IREM, type);
      case NEGATE -> instruction(INEG, type);
      case AND -> instruction(IAND, type);
      case OR -> instruction(IOR, type);
      case XOR -> instruction(IXOR, type);
      case NOT -> {
        code.visitLdcInsn(type.box(-1));
        instruction(IXOR, type);
      }
      case SHIFT_LEFT -> shift(ISHL, type);
      case SHIFT_RIGHT -> shift(ISHR, type);
      case SHIFT_RIGHT_UNSIGNED -> shift(IUSHR, type);
      case EQUAL -> compare(type, IFNE, IF_ICMPNE);
      case LESS -> compare(type, IFGE, IF_ICMPGE);
      case LESS_OR_EQUAL -> compare(type, IFGT, IF_ICMPGT);
      case ABS -> invoke(Math.class, name, java);
      case MIN, MAX -> invoke(Math.class, name, java, java);
      case COPY_SIGN -> invoke(Math.class, "copySign", java, java);
      case SQRT, FLOOR, CEIL, RINT, TRUNC ->
          invoke(type == ValueType.FLOAT ? FloatMath.class : DoubleMath.class, name, java);
      case CAST -> code.visitInsn(cast(type, node.type()));
      case REINTERPRET -> reinterpret(type, node.type());
      case CALL -> invoke(Functions.methodOf(node));
      default ->
          throw new IllegalStateException(node.operation() + " is not an operation of a stage");
    }
  }

  private void instruction(int forInts, ValueType type) {
    code.visitInsn(primitive(type).getOpcode(forInts));
  }

  private void shift(int forInts, ValueType type) {
    if (type == ValueType.LONG) {
      code.visitInsn(L2I);
    }
    instruction(forInts, type);
  }

  /**
   * Takes the jumps for a false comparison. These instructions count a NaN as greater, which makes
   * each one false.
   */
  private void compare(ValueType type, int jump, int jumpForInts) {
    if (type != ValueType.INT) {
      code.visitInsn(type == ValueType.LONG ? LCMP : type == ValueType.FLOAT ? FCMPG : DCMPG);
    }
    choose(
        type == ValueType.INT ? jumpForInts : jump,
        () -> code.visitInsn(ICONST_1),
        () -> code.visitInsn(ICONST_0));
  }

  private void choose(int jump, Runnable ifNotTaken, Runnable ifTaken) {
    Label taken = new Label();
    Label end = new Label();
    code.visitJumpInsn(jump, taken);
    ifNotTaken.run();
    code.visitJumpInsn(GOTO, end);
    code.visitLabel(taken);
    ifTaken.run();
    code.visitLabel(end);
  }

  private void reinterpret(ValueType from, ValueType to) {
    if (to.isFloating()) {
      fromBits(to);
    } else if (from == ValueType.FLOAT) {
      invoke(Float.class, "floatToRawIntBits", float.class);
    } else {
      invoke(Double.class, "doubleToRawLongBits", double.class);
    }
  }

  private static int cast(ValueType from, ValueType to) {
    return switch (from) {
      case INT -> to == ValueType.LONG ? I2L : to == ValueType.FLOAT ? I2F : I2D;
      case LONG -> to == ValueType.INT ? L2I : to == ValueType.FLOAT ? L2F : L2D;
      case FLOAT -> to == ValueType.INT ? F2I : to == ValueType.LONG ? F2L : F2D;
      case DOUBLE -> to == ValueType.INT ? D2I : to == ValueType.LONG ? D2L : D2F;
      case BOOLEAN -> throw new IllegalStateException("a boolean is not cast");
    };
  }
}
