package dev.opsmith.processor.body;

import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.OR;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.VariableTree;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.ValueType;
import dev.opsmith.processor.body.SourceTrees.ClassSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates the statements of one call of a method into the value that it returns. */
final class StatementReader {
  /**
   * A return statement, which counts if the conditions around it hold and no earlier one has
   * counted.
   */
  private record Exit(Expression condition, Value value) {}

  private final Translation translation;
  private final ExpressionBuilder builder;
  private final ExpressionReader expressions;
  private final ClassSource site;
  private final @Nullable ValueType resultType;
  private final List<Exit> exits = new ArrayList<>();

  /** Takes the method's return type, or null if that is no primitive. */
  StatementReader(
      Translation translation, Members members, ClassSource site, @Nullable ValueType resultType) {
    this.translation = translation;
    this.builder = translation.builder;
    this.expressions = new ExpressionReader(translation, members, site);
    this.site = site;
    this.resultType = resultType;
  }

  Value read(BlockTree body, Locals parameters) {
    Expression reached = translation.reached;
    completes(body, parameters, builder.truth(true));
    translation.reached = reached;
    if (resultType == null) {
      List<Value> objects = exits.stream().map(Exit::value).distinct().toList();
      if (objects.size() > 1 || objects.stream().anyMatch(Value.Primitive.class::isInstance)) {
        throw new NotCompiledException("it calls a method that returns an object");
      }
      return objects.isEmpty() ? new Value.Nothing() : objects.get(0);
    }
    Expression result = builder.held(resultType, 0);
    for (int i = exits.size() - 1; i >= 0; i--) {
      Expression value = translation.primitive(exits.get(i).value());
      result =
          i == exits.size() - 1 ? value : builder.select(exits.get(i).condition(), value, result);
    }
    return new Value.Primitive(result);
  }

  /**
   * Reads a statement that stands inside some conditions, and returns whether the next one can be
   * reached.
   */
  private boolean completes(StatementTree statement, Locals locals, Expression around) {
    try {
      return translate(statement, locals, around);
    } catch (NotCompiledException e) {
      throw site.placed(e, statement);
    }
  }

  private boolean translate(StatementTree statement, Locals locals, Expression around) {
    if (statement instanceof BlockTree block) {
      Set<String> outer = locals.names();
      boolean goesOn = true;
      for (StatementTree each : block.getStatements()) {
        goesOn = goesOn && completes(each, locals, around);
      }
      locals.keepOnly(outer);
      return goesOn;
    } else if (statement instanceof IfTree choice) {
      return branch(choice, locals, around);
    } else if (statement instanceof ReturnTree exit) {
      Value value =
          exit.getExpression() == null
              ? new Value.Nothing()
              : expressions.read(exit.getExpression(), locals);
      exits.add(
          new Exit(
              around,
              resultType == null
                  ? value
                  : new Value.Primitive(translation.convert(resultType, value))));
      return false;
    } else if (statement instanceof ThrowTree) {
      translation.leaveIf(builder.truth(true));
      return false;
    } else if (statement instanceof VariableTree variable) {
      declare(variable, locals);
    } else if (statement instanceof ExpressionStatementTree effect) {
      expressions.read(effect.getExpression(), locals);
    } else if (!(statement instanceof EmptyStatementTree)) {
      throw ExpressionReader.unsupported(statement);
    }
    return true;
  }

  private void declare(VariableTree variable, Locals locals) {
    String name = variable.getName().toString();
    if (variable.getType() == null || variable.getType().toString().equals("var")) {
      Translation.require(variable.getInitializer() != null);
      locals.declare(name, expressions.read(variable.getInitializer(), locals));
    } else {
      locals.declare(name, ExpressionReader.typeOf(variable.getType()));
      if (variable.getInitializer() != null) {
        locals.assign(name, expressions.read(variable.getInitializer(), locals));
      }
    }
  }

  private boolean branch(IfTree tree, Locals locals, Expression around) {
    Expression condition = translation.condition(expressions.read(tree.getCondition(), locals));
    Expression before = translation.reached;
    Locals taken = locals.copy();
    Expression afterThen = side(tree.getThenStatement(), condition, taken, around);
    Expression afterElse = side(tree.getElseStatement(), builder.not(condition), locals, around);
    if (afterThen == null || afterElse == null) {
      locals.takeIf(builder.truth(afterThen != null), taken);
      translation.reached = afterThen != null ? afterThen : afterElse != null ? afterElse : before;
      return afterThen != null || afterElse != null;
    }
    locals.takeIf(condition, taken);
    boolean neitherLeaves =
        afterThen.equals(builder.apply(AND, before, condition))
            && afterElse.equals(builder.apply(AND, before, builder.not(condition)));
    translation.reached = neitherLeaves ? before : builder.apply(OR, afterThen, afterElse);
    return true;
  }

  /** Reads one side of an if, and returns when its end is reached, or null if it never is. */
  private @Nullable Expression side(
      @Nullable StatementTree statement, Expression condition, Locals locals, Expression around) {
    Expression before = translation.reached;
    translation.reached = builder.apply(AND, before, condition);
    boolean goesOn =
        !condition.isConstant(0)
            && (statement == null
                || completes(statement, locals, builder.apply(AND, around, condition)));
    Expression after = translation.reached;
    translation.reached = before;
    return goesOn ? after : null;
  }
}
