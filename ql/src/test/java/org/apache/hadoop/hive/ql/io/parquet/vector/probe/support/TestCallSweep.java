// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.IdentityExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorAggregateExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorUDAFBloomFilter;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.UDFRand;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBucketNumber;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFGrouping;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFInFile;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.junit.jupiter.api.Test;

/**
 * Proves each entry of the table of calls, by comparing vector code with row mode. It takes enough
 * calls to have every type, form and literal in every position; {@code -Dsweep.all} takes every
 * pair.
 */
class TestCallSweep {
  private static final boolean ALL = System.getProperty("sweep.all") != null;
  private static final int SEED = Integer.getInteger("sweep.seed", 0);
  private static final String ONLY = System.getProperty("sweep.functions", ".*");

  /** What is wrong with the table. Each function of an entry reports only a few calls. */
  private final List<String> complaints = new ArrayList<>();

  @Test
  void everyEntryHolds() {
    for (CallEntry entry : CallTable.ENTRIES) {
      List<Proof> proofs = new ArrayList<>();
      for (Class<?> function : entry.functions()) {
        if (function.getSimpleName().matches(ONLY)) {
          proofs.add(sweep(entry, function));
        }
      }
      // A correction costs time, so each function must need it. One may show a departure for all.
      boolean departs =
          entry.finding() instanceof Departure && proofs.stream().anyMatch(each -> each.shown);
      for (Proof proof : proofs) {
        if (proof.compared == 0) {
          proof.complain("is not covered");
        } else if (!proof.isComplete() && !departs) {
          proof.complain("never shows " + entry.finding());
        }
      }
    }
    assertNoComplaints();
  }

  @Test
  void everyFunctionWithVectorCodeHasAnEntry() {
    Set<Class<?>> listed = new HashSet<>();
    CallTable.ENTRIES.forEach(entry -> listed.addAll(entry.functions()));
    assertThat(Calls.names().keySet())
        .filteredOn(function -> SupportTable.hasVectorCode(function) && !listed.contains(function))
        // No two modes agree on random numbers, and the others are evaluated only behind a shuffle.
        .containsExactlyInAnyOrder(
            UDFRand.class, GenericUDFGrouping.class, GenericUDFBucketNumber.class);
  }

  @Test
  void theAdaptorGivesTheResultsOfEveryOtherFunction() {
    int functions = 0;
    for (Class<?> function : Calls.names().keySet()) {
      if (SupportTable.hasVectorCode(function)
          || !function.getSimpleName().matches(ONLY)
          || !function.getPackageName().matches(".*udf(.generic)?")
          || Functions.SIZE_ARGUMENTS.containsKey(function)
          || function == GenericUDFInFile.class) {
        continue;
      }
      Random random = randomFor(function);
      Proof proof = new Proof(SupportTable.ADAPTED, function);
      Iterator<List<ExprNodeDesc>> lists =
          SweptCall.operandLists(SupportTable.ADAPTED, function, random).iterator();
      while (lists.hasNext() && proof.compared < (ALL ? 40 : 2)) {
        SweptCall.of(function, lists.next(), random).forEach(proof::add);
      }
      functions += proof.compared > 0 ? 1 : 0;
    }
    assertNoComplaints();
    assertThat(functions).isGreaterThan(ONLY.equals(".*") ? 60 : -1);
  }

  /** An inner call hands on stale slots, repeating results and NULLs that no column would. */
  @Test
  void callsThatGiveRowModesResultsDoSoWhenNested() throws HiveException {
    Random random = new Random(SEED);
    List<Sample> samples = new ArrayList<>();
    for (CallEntry entry : CallTable.ENTRIES) {
      for (Class<?> function : entry.functions()) {
        SweptCall.operandLists(entry, function, random).stream()
            .limit(ALL ? 30 : 6)
            .flatMap(operands -> SweptCall.of(function, operands, random).stream())
            .filter(call -> isExactAndSafe(call.call()))
            .forEach(call -> samples.add(new Sample(function, call)));
      }
    }
    int compared = 0;
    while (compared < (ALL ? 10_000 : 800)) {
      Sample outer = samples.get(random.nextInt(samples.size()));
      Sample inner = samples.get(random.nextInt(samples.size()));
      for (SweptCall call : outer.call.around(outer.function, inner.call, random)) {
        if (isExactAndSafe(call.call())) {
          BothModes modes = new BothModes(call.call(), call.columns());
          List<BothModes.Difference> found =
              modes.differences(
                  modes.readsDecimal64() && random.nextBoolean()
                      ? BothModes.Plan.DECIMAL_64
                      : BothModes.Plan.CORRECTED);
          compared += found == null ? 0 : 1;
          if (found != null
              && Operand.DATE.or(Operand.TIMESTAMP).has(inner.call.call().getTypeInfo())) {
            found.removeIf(Excuses::mayLeaveTheCalendar);
          }
          if (found != null && !found.isEmpty()) {
            complaints.add(
                Expressions.describe(call.call()) + " on " + call.columns() + ": " + found.get(0));
          }
        }
      }
    }
    assertNoComplaints();
  }

  @Test
  void bothModesBuildTheSameBloomFilter() throws HiveException {
    Set<TypeKind> kinds =
        OperatorTable.AGGREGATES.stream()
            .filter(entry -> entry.names().contains("bloom_filter"))
            .flatMap(entry -> entry.argument().kinds().stream())
            .collect(Collectors.toSet());
    assertThat(kinds).isNotEmpty();
    for (TypeInfo type : AwkwardValues.typesOf(kinds)) {
      VectorExpression column = new IdentityExpression(0);
      column.setOutputTypeInfo(type);
      VectorAggregateExpression aggregate =
          new VectorUDAFBloomFilter(
              new VectorAggregationDesc.VectorAggregationDescBuilder()
                  .evaluator(SentValues.evaluator(type))
                  .inputExpression(column)
                  .build());
      Batches batches =
          Batches.of(List.of(new Batches.Column(type, DataTypePhysicalVariation.NONE)));
      for (Batches.Batch input : batches.batches) {
        VectorizedRowBatch batch = new VectorizedRowBatch(2);
        BytesColumnVector result = new BytesColumnVector();
        result.init();
        batch.cols = new ColumnVector[] {input.vectors()[0], result};
        batch.size = input.rows().length;
        batch.selectedInUse = input.selected();
        Arrays.setAll(batch.selected, input::slotOf);
        VectorAggregateExpression.AggregationBuffer filter = aggregate.getNewAggregationBuffer();
        aggregate.aggregateInput(filter, batch);
        aggregate.assignRowColumn(batch, 0, 1, filter);
        List<Object> values =
            IntStream.of(input.rows()).mapToObj(row -> batches.valuesOf(row)[0]).toList();
        assertThat(
                Arrays.copyOfRange(
                    result.vector[0], result.start[0], result.start[0] + result.length[0]))
            .as("%s, %s", type, input.shape())
            .isEqualTo(SentValues.bloomFilter(type, values).copyBytes());
      }
    }
  }

  private record Sample(Class<?> function, SweptCall call) {}

  private static boolean isExactAndSafe(ExprNodeDesc expression) {
    return Expressions.parts(expression).stream()
        .allMatch(
            part ->
                SupportTable.verdict(part).givesRowModesResults() && !SupportTable.mayFail(part));
  }

  private void assertNoComplaints() {
    complaints.forEach(System.out::println);
    assertThat(complaints).isEmpty();
  }

  private static Random randomFor(Class<?> function) {
    return new Random(function.getName().hashCode() + SEED);
  }

  private Proof sweep(CallEntry entry, Class<?> function) {
    Random random = randomFor(function);
    Proof proof = new Proof(entry, function);
    Set<List<Object>> covered = new HashSet<>();
    for (List<ExprNodeDesc> operands : SweptCall.operandLists(entry, function, random)) {
      List<List<Object>> features = featuresOf(operands, entry);
      if (ALL || !covered.containsAll(features) || !proof.isComplete()) {
        for (SweptCall call : SweptCall.of(function, operands, random)) {
          if (proof.add(call)) {
            covered.addAll(features);
          }
        }
      }
    }
    return proof;
  }

  /** The value of a literal counts where it is all that can vary: a pattern, a unit, a position. */
  private static List<List<Object>> featuresOf(List<ExprNodeDesc> operands, CallEntry entry) {
    List<List<Object>> features = new ArrayList<>();
    for (int i = 0; i < Math.min(operands.size(), entry.operands().size()); i++) {
      ExprNodeDesc operand = operands.get(i);
      features.add(List.of(i, operand.getTypeInfo(), operand.getClass()));
      if (operand instanceof ExprNodeConstantDesc literal
          && (literal.getValue() == null
              || AwkwardValues.isPattern(literal)
              || entry.operands().get(i).kinds().size() == 1)) {
        features.add(Arrays.asList(i, literal.getValue()));
      }
    }
    if (entry.functions().size() == 1
        && operands.stream().allMatch(ExprNodeColumnDesc.class::isInstance)) {
      features.add(operands.stream().limit(2).<Object>map(ExprNodeDesc::getTypeInfo).toList());
    }
    return features;
  }

  /** What the calls of one function have shown of an entry. */
  private final class Proof {
    private final CallEntry entry;
    private final Class<?> function;
    private int compared;
    private int complained;
    private boolean shown;

    Proof(CallEntry entry, Class<?> function) {
      this.entry = entry;
      this.function = function;
    }

    boolean isComplete() {
      return compared > 0 && (shown || entry.finding() == null);
    }

    /** Returns false if the call is another entry's, or if one of the modes does not take it. */
    boolean add(SweptCall call) {
      if (SupportTable.entryOf(call.call()) != entry) {
        return false;
      }
      BothModes modes;
      try {
        modes = new BothModes(call.call(), call.columns());
      } catch (HiveException | RuntimeException e) {
        return false;
      }
      // Some functions remember a bad pattern, and fail only the first time that they meet it.
      if (entry == SupportTable.ADAPTED && modes.rowModeFails()) {
        return false;
      }
      List<BothModes.Difference> found = modes.differences(BothModes.Plan.CORRECTED);
      if (entry.finding() instanceof Fault fault) {
        shown =
            shown
                || !Objects.requireNonNullElse(modes.differences(BothModes.Plan.STOCK), List.of())
                    .isEmpty();
        if (found == null && fault.remedy() == Fault.Remedy.ROW_MODE) {
          found = List.of();
        }
        if (modes.rowModeFails()
            && modes.failsOnAllRows(BothModes.Plan.CORRECTED)
            && !modes.failsOnAllRows(BothModes.Plan.STOCK)) {
          complain(call + " fails only once it is corrected");
        }
      }
      if (found == null) {
        return false;
      }
      if (modes.rowModeFails() && !entry.mayFail()) {
        complain(call + " may fail");
      }
      judge(call, found);
      if (modes.readsDecimal64()) {
        judge(
            call,
            Objects.requireNonNullElse(modes.differences(BothModes.Plan.DECIMAL_64), List.of()));
      }
      compared += modes.hasValues() || entry.finding() != null ? 1 : 0;
      return true;
    }

    private void judge(SweptCall call, List<BothModes.Difference> differences) {
      for (BothModes.Difference difference : differences) {
        if (entry.finding() instanceof Departure departure
            && Excuses.explains(departure, call, difference)) {
          shown = true;
        } else {
          complain(call + ": " + difference);
          return;
        }
      }
    }

    void complain(String what) {
      if (complained++ < 3) {
        complaints.add(
            "%s %s %s"
                .formatted(function.getSimpleName(), entry.signature(), what.replace("\n", "\\n")));
      }
    }
  }
}
