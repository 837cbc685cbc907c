package dev.opsmith.loop;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.objectweb.asm.Type;

/**
 * Writes a stage as calls of the Vector API. It calls no method of ours, because C2 stops inlining
 * those in a long loop. A number is a vector of the preferred species, and a boolean is a mask.
 */
final class VectorStageWriter extends StageWriter {
  /** For each boolean, the type of the lanes that its mask is for. */
  private final Map<Expression, ValueType> maskTypes = new HashMap<>();

  /** The type of lanes for a mask that comes from no comparison. */
  private final ValueType usualType;

  VectorStageWriter(StagePlan.Stage stage) {
    super(stage);
    this.usualType =
        stage.nodes().stream()
            .map(Expression::type)
            .filter(type -> type.bits() == stage.width())
            .findFirst()
            .orElse(stage.integerType());
  }

  @Override
  int step() {
    return VectorForm.lanes(stage.width());
  }

  @Override
  Type variableType(ValueType type) {
    return Type.getType(classOf(type));
  }

  /**
   * C2 moves a broadcast out of the loop. One that is made before the loop stays an object if C2
   * enters it midway.
   */
  @Override
  void writeUniform(Expression node) {
    if (node.type() == ValueType.BOOLEAN) {
      pushSpecies(classOf(usualType));
      pushPrimitive(node);
      invoke(VectorSpecies.class, "maskAll", boolean.class);
    } else {
      pushSpecies(classOf(node.type()));
      pushPrimitive(node);
      invoke(classOf(node.type()), "broadcast", VectorSpecies.class, node.type().javaType());
    }
  }

  @Override
  void writeLoad(Expression node, int slot) {
    if (stage.laneMasks().contains(node)) {
      ValueType type = stage.integerType();
      pushSpecies(classOf(type));
      pushPlace(slot);
      invoke(
          classOf(type), "fromArray", VectorSpecies.class, type.javaType().arrayType(), int.class);
      pushOperator("EQ");
      pushIntegers(1);
      invoke(classOf(type), "compare", VectorOperators.Comparison.class, Vector.class);
      maskTypes.put(node, type);
      return;
    }
    pushSpecies(classOf(node.type() == ValueType.BOOLEAN ? usualType : node.type()));
    pushPlace(slot);
    invoke(
        classOf(node.type()),
        "fromArray",
        VectorSpecies.class,
        node.type().javaType().arrayType(),
        int.class);
  }

  @Override
  void writeStore(Expression node, int slot) {
    ValueType stored = stage.storedType(node);
    if (node.type() == ValueType.BOOLEAN) {
      // On JDK 17 a mask's own intoArray allocates.
      pushIntegers(0);
      pushIntegers(1);
      pushMask(node, stage.integerType());
      invoke(classOf(stage.integerType()), "blend", Vector.class, VectorMask.class);
    } else {
      push(node);
    }
    if (stored == ValueType.BOOLEAN) {
      convert(stage.integerType(), 'B', ByteVector.class);
      castExactly(ByteVector.class);
      pushPlace(slot);
      invoke(ByteVector.class, "intoBooleanArray", boolean[].class, int.class);
    } else {
      castExactly(classOf(stored));
      pushPlace(slot);
      invoke(classOf(stored), "intoArray", stored.javaType().arrayType(), int.class);
    }
  }

  /**
   * Tells C2 the exact class of the vector on the stack. On JDK 17 a store otherwise depends on a
   * type profile that the whole JVM shares, and may allocate.
   */
  private void castExactly(Class<?> vector) {
    pushSpecies(vector);
    invoke(VectorSpecies.class, "vectorType");
    code.visitInsn(SWAP);
    invoke(Class.class, "cast", Object.class);
    code.visitTypeInsn(CHECKCAST, Type.getInternalName(vector));
  }

  @Override
  void writeAny(Expression condition) {
    push(condition);
    invoke(VectorMask.class, "anyTrue");
  }

  @Override
  void writeOperation(Expression node) {
    Expression first = node.operand(0);
    if (node.is(Operation.SELECT)) {
      push(node.operand(2));
      push(node.operand(1));
      pushMask(first, node.type());
      invoke(classOf(node.type()), "blend", Vector.class, VectorMask.class);
    } else if (first.type() == ValueType.BOOLEAN) {
      writeLogic(node);
    } else {
      push(first);
      writeArithmetic(node, classOf(first.type()));
    }
  }

  private void writeLogic(Expression node) {
    ValueType lanes = maskTypeOf(node.operand(0));
    maskTypes.put(node, lanes);
    node.operands().forEach(operand -> pushMask(operand, lanes));
    if (node.is(Operation.NOT)) {
      invoke(VectorMask.class, "not");
    } else {
      invoke(VectorMask.class, node.is(Operation.AND) ? "and" : "or", VectorMask.class);
    }
  }

  /** The first operand is on the stack. */
  private void writeArithmetic(Expression node, Class<?> vector) {
    ValueType from = node.operand(0).type();
    if (node.is(Operation.CAST)) {
      convert(from, node.type().name().charAt(0), classOf(node.type()));
      return;
    } else if (node.is(Operation.REINTERPRET)) {
      invoke(
          Vector.class,
          "reinterpretAs" + classOf(node.type()).getSimpleName().replace("Vector", "s"));
      return;
    }
    pushOperator(operatorOf(node));
    Expression last = node.operand(node.operands().size() - 1);
    if (node.operation().name().startsWith("SHIFT")
        && last.operands().isEmpty()
        && last.isUniform()) {
      // A shift by one count for all lanes is the faster instruction.
      pushPrimitive(last);
      invoke(vector, "lanewise", VectorOperators.Binary.class, from.javaType());
      return;
    }
    node.operands().stream().skip(1).forEach(this::push);
    if (node.type() == ValueType.BOOLEAN) {
      maskTypes.put(node, from);
      invoke(vector, "compare", VectorOperators.Comparison.class, Vector.class);
    } else if (node.operands().size() == 1) {
      invoke(vector, "lanewise", VectorOperators.Unary.class);
    } else if (node.operands().size() == 2) {
      invoke(vector, "lanewise", VectorOperators.Binary.class, Vector.class);
    } else {
      invoke(vector, "lanewise", VectorOperators.Ternary.class, Vector.class, Vector.class);
    }
  }

  private void convert(ValueType from, char to, Class<?> target) {
    pushOperator(from.name().charAt(0) + "2" + to);
    pushSpecies(target);
    code.visitInsn(ICONST_0);
    invoke(
        Vector.class,
        "convertShape",
        VectorOperators.Conversion.class,
        VectorSpecies.class,
        int.class);
    code.visitTypeInsn(CHECKCAST, Type.getInternalName(target));
  }

  private void pushMask(Expression condition, ValueType lanes) {
    push(condition);
    if (maskTypeOf(condition) != lanes) {
      pushSpecies(classOf(lanes));
      invoke(VectorMask.class, "cast", VectorSpecies.class);
    }
  }

  private ValueType maskTypeOf(Expression condition) {
    return condition.is(Operation.UNLESS) && !stage.loads().containsKey(condition)
        ? maskTypeOf(condition.operand(1))
        : maskTypes.getOrDefault(condition, usualType);
  }

  private void pushIntegers(long value) {
    ValueType type = stage.integerType();
    pushSpecies(classOf(type));
    code.visitLdcInsn(type.box(value));
    invoke(classOf(type), "broadcast", VectorSpecies.class, type.javaType());
  }

  private void pushSpecies(Class<?> vector) {
    pushField(vector, "SPECIES_PREFERRED");
  }

  private void pushOperator(String name) {
    pushField(VectorOperators.class, name);
  }

  private void pushField(Class<?> owner, String name) {
    try {
      Field field = owner.getField(name);
      code.visitFieldInsn(
          GETSTATIC, Type.getInternalName(owner), name, Type.getDescriptor(field.getType()));
    } catch (NoSuchFieldException e) {
      throw new LinkageError(owner.getName() + " has changed", e);
    }
  }

  private static String operatorOf(Expression node) {
    return switch (node.operation()) {
      case ADD, ABS, MIN, MAX, SQRT, AND, OR, XOR, NOT -> node.operation().name();
      case SUBTRACT -> "SUB";
      case MULTIPLY -> "MUL";
      case DIVIDE -> "DIV";
      case NEGATE -> "NEG";
      case SHIFT_LEFT -> "LSHL";
      case SHIFT_RIGHT -> "ASHR";
      case SHIFT_RIGHT_UNSIGNED -> "LSHR";
      case EQUAL -> "EQ";
      case LESS -> "LT";
      case LESS_OR_EQUAL -> "LE";
      case CALL -> "FMA";
      default -> throw new IllegalStateException(node.operation() + " has no vector form");
    };
  }

  private static Class<?> classOf(ValueType type) {
    return switch (type) {
      case BOOLEAN -> VectorMask.class;
      case INT -> IntVector.class;
      case LONG -> LongVector.class;
      case FLOAT -> FloatVector.class;
      case DOUBLE -> DoubleVector.class;
    };
  }
}
