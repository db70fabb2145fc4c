// SPDX-License-Identifier: Apache-2.0
package org.apache.hadoop.hive.ql.io.parquet.vector.probe.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.jspecify.annotations.Nullable;

/** Looks into Hive's expression trees. */
public final class Expressions {
  private static final int LONGEST_DESCRIPTION = 200;

  private Expressions() {}

  /** Returns the class that implements the function which is called; Void if none is. */
  public static Class<?> classOf(ExprNodeDesc expression) {
    if (!(expression instanceof ExprNodeGenericFuncDesc call)) {
      return Void.class;
    }
    return call.getGenericUDF() instanceof GenericUDFBridge bridge
        ? bridge.getUdfClass()
        : call.getGenericUDF().getClass();
  }

  public static List<ExprNodeDesc> argumentsOf(ExprNodeDesc expression) {
    return expression.getChildren() == null ? List.of() : expression.getChildren();
  }

  /** Returns the value of an argument; null if that is absent, NULL or no literal. */
  public static @Nullable Object literal(List<ExprNodeDesc> arguments, int index) {
    return index < arguments.size() && arguments.get(index) instanceof ExprNodeConstantDesc constant
        ? constant.getValue()
        : null;
  }

  /** Returns a node like this one over other arguments. It shares the function's object. */
  public static ExprNodeDesc withArguments(ExprNodeDesc expression, List<ExprNodeDesc> arguments) {
    if (expression instanceof ExprNodeGenericFuncDesc call) {
      return new ExprNodeGenericFuncDesc(
          call.getTypeInfo(), call.getGenericUDF(), call.getFuncText(), new ArrayList<>(arguments));
    }
    return expression instanceof ExprNodeFieldDesc field
        ? new ExprNodeFieldDesc(
            field.getTypeInfo(), arguments.get(0), field.getFieldName(), field.getIsList())
        : expression;
  }

  /** Returns whether the expression or any part of it matches. */
  public static boolean anyPart(ExprNodeDesc expression, Predicate<ExprNodeDesc> test) {
    if (test.test(expression)) {
      return true;
    }
    for (ExprNodeDesc argument : argumentsOf(expression)) {
      if (anyPart(argument, test)) {
        return true;
      }
    }
    return false;
  }

  public static boolean readsColumn(ExprNodeDesc expression) {
    return anyPart(expression, ExprNodeColumnDesc.class::isInstance);
  }

  /** Returns an expression as SQL, cut short if it is long. */
  public static String describe(ExprNodeDesc expression) {
    String sql;
    try {
      sql = expression.getExprString();
    } catch (RuntimeException | AssertionError e) {
      // Some functions take more arguments than they can show.
      sql = classOf(expression).getSimpleName() + "(...)";
    }
    return sql.length() > LONGEST_DESCRIPTION ? sql.substring(0, LONGEST_DESCRIPTION) + "..." : sql;
  }

  /** Returns an expression and all its parts, each before its arguments. */
  public static List<ExprNodeDesc> parts(ExprNodeDesc expression) {
    List<ExprNodeDesc> parts = new ArrayList<>(List.of(expression));
    for (int i = 0; i < parts.size(); i++) {
      parts.addAll(argumentsOf(parts.get(i)));
    }
    return parts;
  }
}
