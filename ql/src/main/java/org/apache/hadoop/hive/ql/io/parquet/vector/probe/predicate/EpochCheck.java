// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate;

import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.TimestampTZUtil;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.EpochFunction;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.FieldPath;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.Functions;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.predicate.NumberRange;
import org.probedecode.internal.predicate.PredicateStats;
import org.probedecode.internal.predicate.ValuePredicate;
import org.probedecode.internal.value.Lane;
import org.probedecode.internal.value.Selection;
import org.probedecode.internal.value.Values;

/**
 * A comparison of an {@link EpochFunction} with literals, which each task turns into ranges of the
 * field. It halves the field's values until Hive's results at the two ends of a part decide all of
 * it. Hive's expression then sees only the rows that no range decides: those outside the years that
 * a function is known for, and those around a bound when the clocks are changed.
 *
 * @param passes passes at least the results for which the conjunct holds
 * @param fails passes at least those for which it does not
 */
record EpochCheck(
    Computed result,
    EpochFunction function,
    ValuePredicate passes,
    ValuePredicate fails,
    ExpressionCheck conjunct,
    Set<ZoneId> zones)
    implements ScanPredicate.Leaf {
  /** Each end of a range takes up to twice the number of bits. This allows for some thirty ends. */
  private static final int MAX_PARTS = 2048;

  private enum Verdict {
    PASSES,
    FAILS,
    UNDECIDED
  }

  static @Nullable EpochCheck recognize(Conjunct conjunct) {
    ProbeDecodeSettings settings = conjunct.evaluation().settings();
    if (!settings.isOn(Setting.EPOCHS) || !Functions.isRowByRow(conjunct.expression())) {
      return null;
    }
    ValueCheck passes = comparison(conjunct);
    ValueCheck fails = passes == null ? null : comparison(conjunct.negated());
    ExpressionCheck asked = fails == null ? null : ExpressionCheck.recognize(conjunct);
    if (passes == null || fails == null || asked == null || findsSubstring(conjunct)) {
      return null;
    }
    Computed result = (Computed) passes.operand();
    ZoneId hives =
        TimestampTZUtil.parseTimeZone(
            HiveConf.getVar(settings.conf(), HiveConf.ConfVars.HIVE_LOCAL_TIME_ZONE));
    return new EpochCheck(
        result,
        Objects.requireNonNull(EpochFunction.of(result.expression())),
        passes.test(),
        fails.test(),
        asked,
        Set.copyOf(List.of(hives, ZoneId.systemDefault())));
  }

  /** Of the patterns that have a kernel, those that do not ask for a prefix give no range. */
  private static boolean findsSubstring(Conjunct conjunct) {
    return conjunct.calls(UDFLike.class)
        && String.valueOf(Expressions.literal(conjunct.arguments(), 1)).startsWith("%");
  }

  private static @Nullable ValueCheck comparison(Conjunct conjunct) {
    return LiteralComparisons.recognize(
        conjunct,
        operand ->
            operand instanceof Computed computed
                && EpochFunction.of(computed.expression()) != null);
  }

  @Override
  public ScanPredicate attach(@Nullable RunningTask task, PredicateStats stats) {
    Search search = new Search();
    search.add(Long.MIN_VALUE, function.min() - 1, Verdict.UNDECIDED);
    search.divide(function.min(), function.max());
    search.add(function.max() + 1, Long.MAX_VALUE, Verdict.UNDECIDED);
    List<ScanPredicate> ways = new ArrayList<>(search.checksOf(Verdict.PASSES));
    ways.add(new All(List.of(new Any(search.checksOf(Verdict.UNDECIDED)), conjunct)));
    return new Any(ways);
  }

  @Override
  public FilePredicate bind(Binder binder) throws IOException {
    return attach(null, new PredicateStats()).bind(binder);
  }

  @Override
  public boolean isExact() {
    return true;
  }

  @Override
  public String kind() {
    return "range";
  }

  @Override
  public String describe() {
    return conjunct.describe() + " [as a range of " + result.fields().get(0) + "]";
  }

  /** Gives each value of the field a verdict, from the least upwards. */
  private final class Search {
    private final List<NumberRange> ranges = new ArrayList<>();
    private final List<Verdict> verdicts = new ArrayList<>();
    private final LongColumnVector input = new LongColumnVector();
    private final Selection rows = new Selection(2);
    private int parts;

    void divide(long from, long to) {
      long below = disorderAt(from);
      long above = disorderAt(to);
      boolean isInside = from - below >= function.min() && to + above <= function.max();
      Values ends = isInside ? valuesAt(result, from - below, to + above) : null;
      boolean mayPass = ends == null || passes.mayMatchBetween(ends, 0, 1);
      boolean mayFail = ends == null || fails.mayMatchBetween(ends, 0, 1);
      if (mayPass != mayFail) {
        add(from, to, mayPass ? Verdict.PASSES : Verdict.FAILS);
      } else if (ends != null && isConstant(ends)) {
        add(from, to, verdictOn(from));
      } else if (to - from <= Math.max(below, above)
          || (isInside && ends == null)
          || ++parts > MAX_PARTS) {
        add(from, to, Verdict.UNDECIDED);
      } else {
        long middle = from + (to - from) / 2;
        divide(from, middle);
        divide(middle + 1, to);
      }
    }

    private long disorderAt(long value) {
      return function.time() == null ? 0 : function.time().disorderAt(value, zones);
    }

    /** A test on timestamps cannot tell whether a result equals its literal, but Hive can. */
    private boolean isConstant(Values ends) {
      return ends.lane() == Lane.NUMBERS
          ? ends.numbers()[0] == ends.numbers()[1]
          : Arrays.equals(ends.copyOf(0), ends.copyOf(1));
    }

    private Verdict verdictOn(long value) {
      Values truth = valuesAt(conjunct.result(), value, value);
      if (truth == null) {
        return Verdict.UNDECIDED;
      }
      return truth.numbers()[0] == (conjunct.wanted() ? 1 : 0) ? Verdict.PASSES : Verdict.FAILS;
    }

    /** Returns null if Hive fails, or gives NULL. */
    private @Nullable Values valuesAt(Computed computed, long first, long second) {
      input.reset();
      input.vector[0] = first;
      input.vector[1] = second;
      rows.reset(2, true);
      return computed.valuesFor(input, rows);
    }

    void add(long from, long to, Verdict verdict) {
      int last = verdicts.size() - 1;
      if (last >= 0 && verdicts.get(last) == verdict) {
        ranges.set(last, new NumberRange(ranges.get(last).min(), to));
      } else {
        ranges.add(new NumberRange(from, to));
        verdicts.add(verdict);
      }
    }

    List<ScanPredicate> checksOf(Verdict verdict) {
      FieldPath path = result.fields().get(0);
      Operand field = new Operand.Field(path, (PrimitiveTypeInfo) path.type());
      return IntStream.range(0, ranges.size())
          .filter(i -> verdicts.get(i) == verdict)
          .mapToObj(ranges::get)
          .<ScanPredicate>map(
              range ->
                  new ValueCheck(
                      field, range, path + " between " + range.min() + " and " + range.max()))
          .toList();
    }
  }
}
