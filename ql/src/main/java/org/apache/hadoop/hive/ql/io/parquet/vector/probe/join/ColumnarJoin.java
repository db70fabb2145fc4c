// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.join;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinTableContainer;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorColumnOutputMapping;
import org.apache.hadoop.hive.ql.exec.vector.VectorColumnSourceMapping;
import org.apache.hadoop.hive.ql.exec.vector.VectorCopyRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinGenerateResultOperator;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorType;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.IdExpressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.BatchIds;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.ColumnIds;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Operators;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.SupportTable;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc.HashTableKeyType;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc.HashTableKind;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc.VectorMapJoinVariation;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Joins batches in place of one of Hive's native map joins, for one task. It finds each row's
 * number in a {@link ColumnarTable}, and hands that on as the dictionary id of all the build side's
 * columns. While there is no such table, Hive's own code takes the batches.
 */
public final class ColumnarJoin {
  private final VectorMapJoinGenerateResultOperator operator;
  private final VectorMapJoinVariation variation;
  private final ColumnarTable.Shape shape;
  private final BatchIds ids;
  private final long maxBytes;
  private final VectorExpression[] filters;
  private final VectorExpression[] keyExpressions;
  private final VectorExpression[] valueExpressions;
  private final int[] keyColumns;
  private final ExprNodeDesc firstKey;

  /** The computed keys that are not part of the result. */
  private final int[] spentColumns;

  private final int[] tableColumns;
  private final ColumnIds[] tableIds;

  /** An outer join copies the key for the build side, where a row without a match needs a NULL. */
  private final VectorColumnOutputMapping keyCopies;

  private final VectorCopyRow keyCopier = new VectorCopyRow();
  private final int[] rows = new int[VectorizedRowBatch.DEFAULT_SIZE];
  private final FurtherMatches further = new FurtherMatches();
  private final ScratchColumns scratch;
  private final SavedRows incoming = new SavedRows();

  private @Nullable MapJoinTableContainer container;
  private SharedCopy.Request copy = count -> null;

  /** Soft for the reason that {@link SharedCopy} gives. */
  private SoftReference<RowFinder> finder = new SoftReference<>(null);

  /** The table, while a batch has further matches in it. */
  private @Nullable ColumnarTable unfinished;

  private long rowsJoined;

  private ColumnarJoin(VectorMapJoinGenerateResultOperator operator, ProbeDecodeSettings settings)
      throws HiveException {
    this.operator = operator;
    VectorMapJoinDesc desc = (VectorMapJoinDesc) operator.getVectorDesc();
    VectorMapJoinInfo info = desc.getVectorMapJoinInfo();
    variation = desc.getVectorMapJoinVariation();
    boolean takesColumns = desc.getHashTableKind() == HashTableKind.HASH_MAP;
    VectorColumnSourceMapping columns = info.getSmallTableValueMapping();
    shape =
        new ColumnarTable.Shape(
            primitives(info.getBigTableKeyTypeInfos()),
            takesColumns ? primitives(columns.getTypeInfos()) : List.of(),
            variation == VectorMapJoinVariation.OUTER,
            desc.getHashTableKind() != HashTableKind.HASH_SET);
    maxBytes = settings.size(Setting.JOIN_MAX_BYTES);
    tableColumns = takesColumns ? columns.getOutputColumns() : new int[0];
    tableIds = Stream.generate(ColumnIds::new).limit(tableColumns.length).toArray(ColumnIds[]::new);
    keyCopies = info.getOuterSmallTableKeyMapping();
    keyCopier.init(keyCopies);
    keyColumns = info.getBigTableKeyColumnMap();
    firstKey = Operators.bigTableKeys(operator.getConf()).get(0);

    ids = BatchIds.of(operator);
    ids.join(operator);
    filters = wrap(info.getBigTableFilterExpressions());
    keyExpressions = wrap(info.getSlimmedBigTableKeyExpressions());
    valueExpressions = wrap(info.getSlimmedBigTableValueExpressions());
    // An integer is found about as quickly as its id.
    if (keyColumns.length == 1 && !IntegerKeys.isInteger(shape.keys().get(0))) {
      ids.want(keyColumns[0]);
    }
    spentColumns = spentColumns(operator, info);
    scratch = new ScratchColumns(operator, info.getProjectionMapping().getOutputColumns());
  }

  /** Returns the join for an operator that is starting a task; null if Hive's own must serve. */
  public static @Nullable ColumnarJoin of(VectorMapJoinCommonOperator operator)
      throws HiveException {
    ProbeDecodeSettings settings = BatchIds.of(operator).settings();
    return settings == null || refusal(operator, settings) != null
        ? null
        : new ColumnarJoin((VectorMapJoinGenerateResultOperator) operator, settings);
  }

  /** Returns the join that serves an operator in the running task; null if Hive's own does. */
  static @Nullable ColumnarJoin runningFor(Operator<?> operator) {
    return operator instanceof VectorMapJoinCommonOperator join ? join.getColumnarJoin() : null;
  }

  /** Returns the joins that serve the operators above a scan in the running task. */
  public static List<ColumnarJoin> runningFrom(Operator<?> scan) {
    return Operators.from(scan).stream()
        .flatMap(each -> Stream.ofNullable(runningFor(each)))
        .toList();
  }

  /** Returns the line in EXPLAIN for a join in the vertex of a Parquet scan. */
  public static Decision decision(MapJoinOperator join, ProbeDecodeSettings settings) {
    String refusal = refusal(join, settings);
    return refusal == null
        ? Decision.applied("lookup", join, "in a columnar copy of its hash table")
        : Decision.refused("lookup", join, "left to Hive: " + refusal);
  }

  /** Returns whether a join is served here, and hands on just the rows whose key has a match. */
  public static boolean onlyFilters(MapJoinOperator join, ProbeDecodeSettings settings) {
    return refusal(join, settings) == null
        && ((VectorMapJoinCommonOperator) join).getVectorDesc() instanceof VectorMapJoinDesc desc
        && (desc.getVectorMapJoinVariation() == VectorMapJoinVariation.INNER_BIG_ONLY
            || desc.getVectorMapJoinVariation() == VectorMapJoinVariation.LEFT_SEMI)
        && desc.getHashTableKind() != HashTableKind.HASH_MAP
        && desc.getVectorMapJoinInfo().getBigTableFilterExpressions().length == 0
        && ArrayUtils.isEmpty(desc.getVectorMapJoinInfo().getSlimmedBigTableKeyExpressions());
  }

  private static @Nullable String refusal(MapJoinOperator join, ProbeDecodeSettings settings) {
    if (!settings.isOn(Setting.COLUMNAR_JOIN)) {
      return Setting.COLUMNAR_JOIN.key() + " is false";
    }
    if (!(join instanceof VectorMapJoinGenerateResultOperator operator)) {
      return "Hive has no native vectorized form of it";
    }
    VectorMapJoinDesc desc = (VectorMapJoinDesc) operator.getVectorDesc();
    VectorMapJoinInfo info = desc.getVectorMapJoinInfo();
    TypeInfo[] keys = info.getBigTableKeyTypeInfos();
    if (desc.getVectorMapJoinVariation() == VectorMapJoinVariation.FULL_OUTER) {
      return "it is a full outer join";
    }
    if (keys.length == 0) {
      return "it has no key";
    }
    if (join.getConf().isHybridHashJoin()) {
      return "its hybrid hash table may spill";
    }
    if (desc.getHashTableKeyType() == HashTableKeyType.BOOLEAN) {
      return "its key is a boolean";
    }
    if (desc.getVectorMapJoinVariation() == VectorMapJoinVariation.LEFT_ANTI
        && info.getBigTableFilterExpressions().length > 0) {
      return "it is an anti join with a further condition";
    }
    if (!SupportTable.verdict(join.getConf()).isListed()) {
      return "its keys are not in the table of what is supported";
    }
    return Stream.concat(
            Stream.of(keys), Stream.of(info.getSmallTableValueMapping().getTypeInfos()))
        .filter(type -> VectorType.of(type) == VectorType.OTHER)
        .map(type -> "it has a column of type " + type.getTypeName())
        .findFirst()
        .orElse(null);
  }

  private static List<PrimitiveTypeInfo> primitives(TypeInfo[] types) {
    return Stream.of(types).map(PrimitiveTypeInfo.class::cast).toList();
  }

  private VectorExpression[] wrap(VectorExpression @Nullable [] expressions) {
    return expressions == null
        ? new VectorExpression[0]
        : IdExpressions.wrap(operator, expressions);
  }

  private static int[] spentColumns(VectorMapJoinCommonOperator operator, VectorMapJoinInfo info) {
    int[] outputs = info.getProjectionMapping().getOutputColumns();
    List<Integer> inputs = operator.getInputVectorizationContext().getProjectedColumns();
    int firstScratch = operator.getInputVectorizationContext().firstOutputColumnIndex();
    return IntStream.of(info.getBigTableKeyColumnMap())
        .filter(column -> column >= firstScratch && !inputs.contains(column))
        .filter(column -> IntStream.of(outputs).noneMatch(output -> output == column))
        .toArray();
  }

  SharedCopy.Request copyOf(BuildSide table) {
    return SharedCopy.of(table, shape, maxBytes);
  }

  /** Returns the number of rows that have come in and were not left to Hive's code. */
  public long rowsJoined() {
    return rowsJoined;
  }

  /**
   * Joins a batch that is not empty, and forwards the result.
   *
   * @param loaded the table that Hive's own code would use for this batch
   * @return false if Hive's own code must join it; every vector then has its values
   */
  public boolean process(VectorizedRowBatch batch, MapJoinTableContainer loaded)
      throws HiveException {
    if (!loaded.equals(container)) {
      container = loaded;
      BuildSide table = BuildSide.of(loaded, operator.getConf());
      copy = table == null ? count -> null : copyOf(table);
      finder.clear();
    }
    incoming.save(batch);
    if (!join(batch)) {
      ids.seal();
      return false;
    }
    // Only now that no frame holds the table, which the collector may need for what follows.
    if (batch.size > 0) {
      operator.forwardBigTableBatch(batch);
    }
    if (unfinished != null) {
      forwardFurtherMatches(batch, unfinished);
      unfinished = null;
    }
    // For a key with many rows, Hive's join may send one batch again and again as it finds it.
    incoming.restore(batch);
    return true;
  }

  /** Hands the batch on again, as a fork does, so that the big table's columns need no copy. */
  private void forwardFurtherMatches(VectorizedRowBatch batch, ColumnarTable table)
      throws HiveException {
    Matches matches = Objects.requireNonNull(table.matches());
    while (further.next(matches, batch, rows)) {
      scratch.reset(batch, ids);
      attachColumns(batch, table);
      operator.forwardBigTableBatch(batch);
    }
  }

  private boolean join(VectorizedRowBatch batch) throws HiveException {
    boolean matched = ids.isTested(batch, operator, firstKey);
    if (matched && !shape.countsRows()) {
      return passOn(batch);
    }
    RowFinder known = finder.get();
    RowFinder current = known == null ? newFinder(batch.size) : known;
    if (current == null) {
      return false;
    } else if (matched && current.table().matches() == null) {
      return passOn(batch);
    }
    rowsJoined += batch.size;
    if (variation == VectorMapJoinVariation.OUTER) {
      joinOuter(batch, current);
    } else {
      joinInner(batch, current);
    }
    return true;
  }

  /** The reader has found a match for each row, and no row is sent twice. */
  private boolean passOn(VectorizedRowBatch batch) throws HiveException {
    rowsJoined += batch.size;
    ids.countSpared(batch.size);
    evaluate(valueExpressions, batch);
    return true;
  }

  private @Nullable RowFinder newFinder(int batchRows) {
    ColumnarTable columnar = copy.after(batchRows);
    if (columnar == null) {
      return null;
    }
    RowFinder made = new RowFinder(columnar, keyColumns, ids);
    finder = new SoftReference<>(made);
    return made;
  }

  /** Serves semi and anti joins too, which only drop rows. */
  private void joinInner(VectorizedRowBatch batch, RowFinder current) throws HiveException {
    if (!findRows(batch, current)) {
      return;
    }
    forgetSpentKeys(batch);
    keepRows(batch, variation == VectorMapJoinVariation.LEFT_ANTI ? 1 : 0);
    if (batch.size > 0) {
      evaluate(valueExpressions, batch);
      attachColumns(batch, current.table());
    }
  }

  private void joinOuter(VectorizedRowBatch batch, RowFinder current) throws HiveException {
    if (filters.length > 0) {
      // A row that fails the join's own condition stays, without a match.
      Arrays.fill(rows, BuildRows.NO_MATCH);
    }
    findRows(batch, current);
    if (filters.length > 0) {
      incoming.restore(batch);
    }
    evaluate(valueExpressions, batch);
    if (hasMatch(batch)) {
      copyKeys(batch);
      forgetSpentKeys(batch);
      attachColumns(batch, current.table());
    } else {
      forgetSpentKeys(batch);
      repeatNull(batch, keyCopies.getOutputColumns());
      repeatNull(batch, tableColumns);
    }
  }

  /** Narrows the batch by the join's own condition, and returns false if no row is left. */
  private boolean findRows(VectorizedRowBatch batch, RowFinder current) throws HiveException {
    evaluate(filters, batch);
    if (batch.size == 0) {
      return false;
    }
    evaluate(keyExpressions, batch);
    try {
      current.find(batch, rows);
    } catch (IOException e) {
      throw new HiveException("Cannot serialize a key of " + operator.getOperatorId(), e);
    }
    Matches matches = current.table().matches();
    if (matches != null) {
      further.start(matches, batch, rows);
      unfinished = current.table();
    }
    return true;
  }

  private static void evaluate(VectorExpression[] expressions, VectorizedRowBatch batch)
      throws HiveException {
    for (VectorExpression expression : expressions) {
      expression.evaluate(batch);
    }
  }

  private void forgetSpentKeys(VectorizedRowBatch batch) {
    for (int column : spentColumns) {
      ids.forget(batch.cols[column]);
    }
  }

  /** Keeps the rows with a match, or those without if {@code inverted} is 1. */
  private void keepRows(VectorizedRowBatch batch, int inverted) {
    int[] slots = ColumnIds.slotsOf(batch);
    int[] selected = batch.selected;
    int kept = 0;
    for (int i = 0, size = batch.size; i < size; i++) {
      int slot = slots[i];
      selected[kept] = slot;
      kept += (-rows[slot] >>> 31) ^ inverted;
    }
    batch.selectedInUse |= kept < batch.size;
    batch.size = kept;
  }

  private boolean hasMatch(VectorizedRowBatch batch) {
    int[] slots = ColumnIds.slotsOf(batch);
    for (int i = 0; i < batch.size; i++) {
      if (rows[slots[i]] != BuildRows.NO_MATCH) {
        return true;
      }
    }
    return false;
  }

  private void attachColumns(VectorizedRowBatch batch, ColumnarTable columnar)
      throws HiveException {
    for (int i = 0; i < tableColumns.length; i++) {
      ids.attach(tableIds[i], batch, batch.cols[tableColumns[i]], rows, columnar.columns().get(i));
    }
  }

  private void copyKeys(VectorizedRowBatch batch) throws HiveException {
    int[] copies = keyCopies.getOutputColumns();
    if (copies.length == 0) {
      return;
    }
    for (int i = 0; i < copies.length; i++) {
      ids.fill(batch.cols[keyCopies.getInputColumns()[i]]);
      ids.forget(batch.cols[copies[i]]);
      batch.cols[copies[i]].reset();
    }
    int[] slots = ColumnIds.slotsOf(batch);
    for (int i = 0; i < batch.size; i++) {
      int slot = slots[i];
      if (rows[slot] != BuildRows.NO_MATCH) {
        keyCopier.copyByReference(batch, slot, batch, slot);
        continue;
      }
      for (int column : copies) {
        VectorizedBatchUtil.setNullColIsNullValue(batch.cols[column], slot);
      }
    }
  }

  /** As in Hive's join. Some of its functions would otherwise fail on what lies under the NULLs. */
  private void repeatNull(VectorizedRowBatch batch, int[] columns) {
    for (int column : columns) {
      ColumnVector vector = batch.cols[column];
      ids.forget(vector);
      vector.reset();
      vector.isRepeating = true;
      VectorizedBatchUtil.setNullColIsNullValue(vector, 0);
    }
  }
}
