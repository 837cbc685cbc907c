package dev.opsmith.processor.body;

import static dev.opsmith.expression.Operation.ADD;
import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.OR;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.ValueType;
import dev.opsmith.processor.body.SourceTrees.ClassSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Translates Java's expressions, in the order in which Java evaluates them. */
final class ExpressionReader {
  private final Translation translation;
  private final ExpressionBuilder builder;
  private final JavaOperators operators;
  private final Members members;
  private final ClassSource site;

  ExpressionReader(Translation translation, Members members, ClassSource site) {
    this.translation = translation;
    this.builder = translation.builder;
    this.operators = new JavaOperators(translation);
    this.members = members;
    this.site = site;
  }

  /** Returns the value of a literal or of a constant field. */
  static Value constant(ExpressionBuilder builder, @Nullable Object value) {
    if (value == null || value instanceof String) {
      return value == null ? new Value.Nothing() : new Value.Text((String) value);
    }
    for (ValueType type : ValueType.values()) {
      if (type.box(0).getClass().isInstance(value)) {
        return new Value.Primitive(builder.held(type, type.unbox(value)));
      }
    }
    throw new NotCompiledException("it computes with a byte, a short or a char");
  }

  static ValueType typeOf(Tree type) {
    return Optional.of(type)
        .flatMap(
            tree ->
                tree instanceof PrimitiveTypeTree primitive
                    ? Translation.typeOf(primitive.getPrimitiveTypeKind())
                    : Optional.empty())
        .orElseThrow(() -> new NotCompiledException("it uses the type " + type));
  }

  static NotCompiledException unsupported(Tree tree) {
    return new NotCompiledException(
        switch (tree.getKind()) {
          case FOR_LOOP, ENHANCED_FOR_LOOP, WHILE_LOOP, DO_WHILE_LOOP -> "it has a loop";
          case SWITCH, SWITCH_EXPRESSION -> "it has a switch";
          case ARRAY_ACCESS, NEW_ARRAY -> "it uses an array";
          case NEW_CLASS -> "it makes an object";
          default -> "it uses " + tree.getKind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        });
  }

  Value read(ExpressionTree tree, Locals locals) {
    try {
      return translate(tree, locals);
    } catch (NotCompiledException e) {
      throw site.placed(e, tree);
    }
  }

  private Value translate(ExpressionTree tree, Locals locals) {
    if (tree instanceof ParenthesizedTree inner) {
      return read(inner.getExpression(), locals);
    } else if (tree instanceof LiteralTree literal) {
      return constant(builder, literal.getValue());
    } else if (tree instanceof IdentifierTree name) {
      return variable(name.getName().toString(), locals);
    } else if (tree instanceof MemberSelectTree member) {
      return field(member, locals);
    } else if (tree instanceof MethodInvocationTree call) {
      return call(call, locals);
    } else if (tree instanceof TypeCastTree cast) {
      return new Value.Primitive(
          translation.convert(typeOf(cast.getType()), read(cast.getExpression(), locals)));
    } else if (tree instanceof UnaryTree unary) {
      return unary(unary, locals);
    } else if (tree instanceof BinaryTree binary) {
      return new Value.Primitive(binary(binary, locals));
    } else if (tree instanceof ConditionalExpressionTree choice) {
      return new Value.Primitive(choose(choice, locals));
    } else if (tree instanceof AssignmentTree assignment) {
      return locals.assign(
          target(assignment.getVariable(), locals), read(assignment.getExpression(), locals));
    } else if (tree instanceof CompoundAssignmentTree assignment) {
      String name = target(assignment.getVariable(), locals);
      Tree.Kind operator = Tree.Kind.valueOf(tree.getKind().name().replace("_ASSIGNMENT", ""));
      Expression old = translation.primitive(locals.get(name));
      return locals.assign(
          name,
          new Value.Primitive(
              operators.binary(operator, old, primitive(assignment.getExpression(), locals))));
    }
    throw unsupported(tree);
  }

  private Expression primitive(ExpressionTree tree, Locals locals) {
    return translation.primitive(read(tree, locals));
  }

  private Value unary(UnaryTree tree, Locals locals) {
    String kind = tree.getKind().name();
    if (!kind.endsWith("CREMENT")) {
      return new Value.Primitive(
          operators.unary(tree.getKind(), primitive(tree.getExpression(), locals)));
    }
    String name = target(tree.getExpression(), locals);
    Value old = locals.get(name);
    Expression step = builder.held(ValueType.INT, kind.endsWith("INCREMENT") ? 1 : -1);
    Value stepped =
        locals.assign(
            name, new Value.Primitive(operators.arithmetic(ADD, translation.primitive(old), step)));
    return kind.startsWith("PREFIX") ? stepped : old;
  }

  private Expression binary(BinaryTree tree, Locals locals) {
    Tree.Kind kind = tree.getKind();
    Value left = read(tree.getLeftOperand(), locals);
    if (kind == Tree.Kind.CONDITIONAL_AND || kind == Tree.Kind.CONDITIONAL_OR) {
      Expression first = translation.condition(left);
      boolean isAnd = kind == Tree.Kind.CONDITIONAL_AND;
      Expression second =
          readIf(isAnd ? first : builder.not(first), tree.getRightOperand(), locals);
      Translation.require(second.type() == ValueType.BOOLEAN);
      return builder.apply(isAnd ? AND : OR, first, second);
    }
    Value right = read(tree.getRightOperand(), locals);
    Optional<Expression> isSame =
        kind == Tree.Kind.EQUAL_TO || kind == Tree.Kind.NOT_EQUAL_TO
            ? members.objects().same(left, right)
            : Optional.empty();
    return isSame
        .map(same -> kind == Tree.Kind.EQUAL_TO ? same : builder.not(same))
        .orElseGet(
            () ->
                operators.binary(kind, translation.primitive(left), translation.primitive(right)));
  }

  private Expression choose(ConditionalExpressionTree tree, Locals locals) {
    Expression condition = translation.condition(read(tree.getCondition(), locals));
    Locals taken = locals.copy();
    Expression ifTrue = readIf(condition, tree.getTrueExpression(), taken);
    Expression ifFalse = readIf(builder.not(condition), tree.getFalseExpression(), locals);
    locals.takeIf(condition, taken);
    return operators.choose(condition, ifTrue, ifFalse);
  }

  /**
   * Reads an operand that Java evaluates only if a condition holds. Otherwise it neither assigns
   * nor throws.
   */
  private Expression readIf(Expression condition, ExpressionTree tree, Locals locals) {
    Expression reached = translation.reached;
    translation.reached = builder.apply(AND, reached, condition);
    Locals inside = locals.copy();
    Expression value = primitive(tree, inside);
    locals.takeIf(condition, inside);
    translation.reached = reached;
    return value;
  }

  private Value variable(String name, Locals locals) {
    return locals.has(name)
        ? locals.get(name)
        : members.read(members.names().field(site, name).orElseThrow(() -> unresolved(name)));
  }

  private Value field(MemberSelectTree tree, Locals locals) {
    TypeElement owner =
        asClass(tree.getExpression(), locals)
            .orElseThrow(() -> new NotCompiledException("it reads " + tree + " from an object"));
    return members.read(
        members
            .names()
            .membersOf(site, owner, tree.getIdentifier().toString(), VariableElement.class)
            .stream()
            .findFirst()
            .orElseThrow(() -> unresolved(tree)));
  }

  private Value call(MethodInvocationTree tree, Locals locals) {
    if (!(tree.getMethodSelect() instanceof MemberSelectTree method)) {
      String name = ((IdentifierTree) tree.getMethodSelect()).getName().toString();
      return members.call(name, members.names().methods(site, name), arguments(tree, locals));
    }
    String name = method.getIdentifier().toString();
    Optional<TypeElement> owner = asClass(method.getExpression(), locals);
    return owner.isPresent()
        ? members.call(
            method.toString(),
            members.names().membersOf(site, owner.get(), name, ExecutableElement.class),
            arguments(tree, locals))
        : members
            .objects()
            .call(read(method.getExpression(), locals), name, arguments(tree, locals));
  }

  private List<Value> arguments(MethodInvocationTree call, Locals locals) {
    return call.getArguments().stream().map(argument -> read(argument, locals)).toList();
  }

  /** A name is a class only if it does not start with a variable. */
  private Optional<TypeElement> asClass(ExpressionTree name, Locals locals) {
    ExpressionTree first = name;
    while (first instanceof MemberSelectTree qualified) {
      first = qualified.getExpression();
    }
    return first instanceof IdentifierTree simple
            && !locals.has(simple.getName().toString())
            && members.names().field(site, simple.getName().toString()).isEmpty()
        ? members.names().type(site, name)
        : Optional.empty();
  }

  private static String target(ExpressionTree variable, Locals locals) {
    if (variable instanceof ParenthesizedTree inner) {
      return target(inner.getExpression(), locals);
    } else if (variable instanceof IdentifierTree name && locals.has(name.getName().toString())) {
      return name.getName().toString();
    }
    throw new NotCompiledException("it assigns to " + variable + ", which is no local variable");
  }

  private static NotCompiledException unresolved(Object name) {
    return new NotCompiledException("it uses " + name + ", which cannot be found");
  }
}
