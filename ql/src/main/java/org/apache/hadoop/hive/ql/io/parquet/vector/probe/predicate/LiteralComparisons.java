// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorType;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.predicate.Comparison;
import org.probedecode.internal.predicate.ExactPredicate;
import org.probedecode.internal.predicate.NumberPredicate;
import org.probedecode.internal.predicate.NumberRange;
import org.probedecode.internal.value.SortableDoubles;

/** Recognizes the comparisons of an operand with literals that have a kernel of our own. */
final class LiteralComparisons {
  /** EXPLAIN shows so many members of an IN list. */
  private static final int SHOWN = 10;

  /** A LIKE pattern for a prefix or, in the second group, for a substring. */
  private static final Pattern PLAIN_PATTERN = Pattern.compile("([^%_\\\\]*)%|%([^%_\\\\]+)%");

  private static final Map<Class<?>, Comparison> BY_FUNCTION =
      Map.of(
          GenericUDFOPEqual.class, Comparison.EQUAL,
          GenericUDFOPNotEqual.class, Comparison.EQUAL,
          GenericUDFOPLessThan.class, Comparison.LESS,
          GenericUDFOPEqualOrLessThan.class, Comparison.LESS_EQUAL,
          GenericUDFOPGreaterThan.class, Comparison.GREATER,
          GenericUDFOPEqualOrGreaterThan.class, Comparison.GREATER_EQUAL,
          GenericUDFBetween.class, Comparison.BETWEEN,
          GenericUDFIn.class, Comparison.IN,
          UDFLike.class, Comparison.PREFIX);

  private LiteralComparisons() {}

  static @Nullable ValueCheck recognize(Conjunct conjunct) {
    return recognize(conjunct, Operand::keepsOrder);
  }

  static @Nullable ValueCheck recognize(Conjunct conjunct, Predicate<Operand> suits) {
    Comparison comparison = BY_FUNCTION.get(Expressions.classOf(conjunct.expression()));
    if (comparison == null) {
      return null;
    }
    List<ExprNodeDesc> arguments = new ArrayList<>(conjunct.arguments());
    boolean negated = conjunct.calls(GenericUDFOPNotEqual.class) == conjunct.wanted();
    if (comparison == Comparison.BETWEEN) {
      // The first argument says whether this is NOT BETWEEN.
      negated ^=
          arguments.remove(0) instanceof ExprNodeConstantDesc not
              && Boolean.TRUE.equals(not.getValue());
    } else if (arguments.size() == 2
        && arguments.get(0) instanceof ExprNodeConstantDesc
        && comparison != Comparison.PREFIX
        && comparison != Comparison.IN) {
      Collections.reverse(arguments);
      comparison = comparison.mirrored();
    }
    Operand operand = Operand.of(arguments.remove(0), conjunct.evaluation());
    if (operand == null || !suits.test(operand)) {
      return null;
    }
    // As a projection, and only so, the vectorized BETWEEN is true of NaN.
    if (comparison == Comparison.BETWEEN
        && VectorType.of(operand.type()) == VectorType.DOUBLE
        && conjunct.evaluation().isVectorized()
        && !conjunct.asFilter()) {
      return null;
    }
    if (comparison == Comparison.PREFIX) {
      if (!(Expressions.literal(arguments, 0) instanceof String pattern
          && VectorType.of(operand.type()) == VectorType.BYTES)) {
        return null;
      }
      Matcher plain = PLAIN_PATTERN.matcher(pattern);
      if (!plain.matches()) {
        return null;
      }
      comparison = plain.group(1) == null ? Comparison.SUBSTRING : Comparison.PREFIX;
      arguments = List.of(new ExprNodeConstantDesc(plain.group(plain.group(1) == null ? 2 : 1)));
    }
    ValueCheck check =
        of(operand, comparison, arguments, negated, conjunct.evaluation().isVectorized());
    // Stock Hive does not prune by LIKE.
    return check == null || conjunct.calls(UDFLike.class) ? check : check.ofLiterals();
  }

  /** Returns the check; null unless each argument is a literal with a certain place. */
  static @Nullable ValueCheck of(
      Operand operand,
      Comparison comparison,
      List<ExprNodeDesc> arguments,
      boolean negated,
      boolean vectorized) {
    List<Object> literals = new ArrayList<>();
    for (ExprNodeDesc argument : arguments) {
      Object literal = Literals.of(argument, operand.comparedAs(), comparison, vectorized);
      if (literal == null) {
        return null;
      }
      literals.add(literal);
    }
    ExactPredicate test =
        VectorType.of(operand.type()) == VectorType.BYTES
            ? comparison.onBytes(literals.stream().map(byte[].class::cast).toList())
            : onNumbers(operand, comparison, literals, negated, vectorized);
    return test == null
        ? null
        : new ValueCheck(
            operand,
            negated ? test.negate() : test,
            (negated ? "not " : "") + describe(operand, comparison, literals));
  }

  private static @Nullable ExactPredicate onNumbers(
      Operand operand,
      Comparison comparison,
      List<Object> literals,
      boolean negated,
      boolean vectorized) {
    boolean floating = VectorType.of(operand.comparedAs()) == VectorType.DOUBLE;
    List<Comparison.Place> places = new ArrayList<>();
    for (Object literal : literals) {
      Comparison.Place place = Literals.place(literal, operand.type());
      if (place == null) {
        return null;
      }
      // IN compares the bits of doubles, so it tells apart the two zeros, which share a place.
      boolean eitherZero =
          floating && comparison == Comparison.IN && place.floor() == 0 && place.ceiling() == 0;
      places.add(eitherZero ? new Comparison.Place(0, 0, false) : place);
    }
    NumberPredicate test = comparison.onNumbers(places, negated);
    // No vectorized comparison holds for NaN; in row mode it is the greatest value.
    return VectorType.of(operand.type()) == VectorType.DOUBLE
            && (vectorized || negated)
            && test instanceof NumberRange range
        ? range.intersect(NumberRange.lessThan(SortableDoubles.NAN))
        : test;
  }

  private static String describe(Operand operand, Comparison comparison, List<Object> literals) {
    List<String> shown =
        literals.stream().limit(SHOWN).map(each -> Literals.show(each, operand.type())).toList();
    return operand
        + switch (comparison) {
          case EQUAL -> " = " + shown.get(0);
          case LESS -> " < " + shown.get(0);
          case LESS_EQUAL -> " <= " + shown.get(0);
          case GREATER -> " > " + shown.get(0);
          case GREATER_EQUAL -> " >= " + shown.get(0);
          case BETWEEN -> " between " + String.join(" and ", shown);
          case IN ->
              " in (" + String.join(", ", shown) + (literals.size() > SHOWN ? ", ...)" : ")");
          case PREFIX -> " starts with " + shown.get(0);
          case SUBSTRING -> " contains " + shown.get(0);
        };
  }
}
