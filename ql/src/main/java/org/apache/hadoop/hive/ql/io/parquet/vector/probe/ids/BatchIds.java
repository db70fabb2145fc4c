// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorFilterOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorSelectOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Operators;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.ServedScans;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.jspecify.annotations.Nullable;

/**
 * Knows which vectors of one vertex have dictionary ids at the moment, and which of those still
 * lack their values. One task's thread owns it.
 *
 * <p>An operator meets neither unless it has {@linkplain #join joined}: before a batch goes to any
 * other, all values that it can read are filled in and all ids are dropped. One that has joined
 * promises to
 *
 * <ul>
 *   <li>{@linkplain #fill fill} a vector before it reads its values or its NULL marks,
 *   <li>{@linkplain #forget(ColumnVector) forget} or {@linkplain #attach attach} each vector that
 *       it writes, and {@linkplain #forget(VectorizedRowBatch) forget} a batch of its own that it
 *       reuses,
 *   <li>evaluate only expressions that have been wrapped to do the same.
 * </ul>
 *
 * <p>Ids end with the {@code process} call in which they were attached, so none outlives its batch.
 * They may be gone sooner, after any forwarding; the values are then in place.
 */
public final class BatchIds {
  private final @Nullable ProbeDecodeSettings settings;
  private final boolean enabled;
  private final Set<Operator<?>> members = Collections.newSetFromMap(new IdentityHashMap<>());
  private final BitSet wanted = new BitSet();
  private final List<ColumnIds> attached = new ArrayList<>();

  /** The first operator behind the scan's filters and selects, if no fork lies before it. */
  private @Nullable Operator<?> endOfLine;

  private int depth;
  private long freeBytes;
  private long spared;

  /** The reader's batch, while the operators are at work on it. */
  private @Nullable VectorizedRowBatch testedBatch;

  private BiPredicate<Operator<?>, ExprNodeDesc> tested = (operator, conjunct) -> false;

  private BatchIds(@Nullable ProbeDecodeSettings settings) {
    this.settings = settings;
    this.enabled = settings != null && settings.isOn(Setting.IDS);
    this.freeBytes = settings == null ? 0 : settings.size(Setting.ENTRY_FUNCTIONS_MAX_BYTES);
  }

  /** Prepares a vertex for a new task, before its operators start. */
  public static void start(Operator<?> root, MapWork work, Configuration conf) {
    start(
        root,
        work.getPathToPartitionInfo().values().stream()
            .filter(ServedScans::isNative)
            .findFirst()
            .map(each -> ProbeDecodeSettings.of(conf, each.getTableDesc()))
            .filter(ProbeDecodeSettings::isEnabled)
            .orElse(null));
  }

  /** The same, given the settings of the scan's table; null if another reader reads it. */
  public static void start(Operator<?> root, @Nullable ProbeDecodeSettings settings) {
    BatchIds ids = settings == null ? null : new BatchIds(settings);
    Operators.from(root).forEach(operator -> operator.batchIds = ids);
    if (ids != null && root instanceof TableScanOperator scan && !scan.getConf().isGatherStats()) {
      ids.join(scan);
      ids.endOfLine = endOfLine(scan);
    }
  }

  private static @Nullable Operator<?> endOfLine(Operator<?> from) {
    List<? extends Operator<?>> children = Operators.childrenOf(from);
    Operator<?> next = children.size() == 1 ? children.get(0) : null;
    return next instanceof VectorFilterOperator || next instanceof VectorSelectOperator
        ? endOfLine(next)
        : next;
  }

  /**
   * Returns the ids of an operator's vertex. Ask when the operator starts, since a reused container
   * reuses its object. Outside the vertex of a Parquet scan, the answer never has any ids, and
   * fills in at once whatever is attached.
   */
  public static BatchIds of(Operator<?> operator) {
    return operator.batchIds == null ? none() : operator.batchIds;
  }

  /** Returns what {@link #of} does outside the vertex of a Parquet scan. */
  public static BatchIds none() {
    return new BatchIds(null);
  }

  /** Returns the settings of the scan's table; null outside the vertex of a Parquet scan. */
  public @Nullable ProbeDecodeSettings settings() {
    return settings;
  }

  /** Returns whether any vector can ever have ids. */
  public boolean isEnabled() {
    return enabled;
  }

  /** Makes the promises above for an operator. */
  public void join(Operator<?> operator) {
    members.add(operator);
  }

  /** Asks the reader, before the first batch, for the ids of a column and of its struct fields. */
  public void want(int column) {
    wanted.set(column);
  }

  /** Returns whether some operator has a use for the ids of one of the batch's columns. */
  public boolean isWanted(int column) {
    return enabled && wanted.get(column);
  }

  /** Returns a vector's ids; null if it has none, and so has its values. */
  public @Nullable ColumnIds idsOf(ColumnVector vector) {
    int index = indexOf(vector);
    return index < 0 ? null : attached.get(index);
  }

  @SuppressWarnings("ReferenceEquality")
  private int indexOf(ColumnVector vector) {
    for (int i = 0; i < attached.size(); i++) {
      if (attached.get(i).vector() == vector) {
        return i;
      }
    }
    return -1;
  }

  /**
   * Gives a primitive vector ids in place of values, for the rows that the batch has now.
   *
   * @param holder the producer's own object for this column
   * @param ids by slot. They must not change while they are attached
   */
  public void attach(
      ColumnIds holder, VectorizedRowBatch batch, ColumnVector vector, int[] ids, Entries entries)
      throws HiveException {
    holder.set(batch, vector, ids, entries, /* hasValues= */ false);
    if (enabled) {
      add(holder);
    } else {
      holder.fill();
    }
  }

  /** Like {@link #attach}, for a vector that has its values already. */
  public void attachBesideValues(
      ColumnIds holder, VectorizedRowBatch batch, ColumnVector vector, int[] ids, Entries entries) {
    if (enabled) {
      holder.set(batch, vector, ids, entries, /* hasValues= */ true);
      add(holder);
    }
  }

  private void add(ColumnIds holder) {
    attached.remove(holder);
    forget(holder.vector());
    holder.depth = depth;
    attached.add(holder);
  }

  /** Makes sure that a vector, with all its struct fields, has its values. The ids stay. */
  public void fill(ColumnVector vector) throws HiveException {
    ColumnIds ids = idsOf(vector);
    if (ids != null) {
      ids.fill();
    } else if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        fill(field);
      }
    }
  }

  /** Makes sure that every vector has its values. The ids stay. */
  public void fillAll() throws HiveException {
    for (int i = 0; i < attached.size(); i++) {
      attached.get(i).fill();
    }
  }

  /** Fills in all values and drops all ids, before code runs that knows nothing of them. */
  public void seal() throws HiveException {
    fillAll();
    attached.clear();
  }

  /** Behind a fork or a join, the batch may go round again, and other columns be read. */
  @SuppressWarnings("ReferenceEquality")
  private void sealFor(Operator<?> operator, VectorizedRowBatch batch) throws HiveException {
    if (operator != endOfLine) {
      seal();
      return;
    }
    for (int i = 0; i < batch.projectionSize; i++) {
      fill(batch.cols[batch.projectedColumns[i]]);
    }
    attached.clear();
  }

  /** Drops a vector's ids without filling it, because it is overwritten or no longer needed. */
  public void forget(ColumnVector vector) {
    int index = indexOf(vector);
    if (index >= 0) {
      attached.remove(index);
    } else if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        forget(field);
      }
    }
  }

  /** Drops the ids of all of a batch's vectors, without filling them. */
  public void forget(VectorizedRowBatch batch) {
    for (int i = 0; i < batch.cols.length && !attached.isEmpty(); i++) {
      if (batch.cols[i] != null) {
        forget(batch.cols[i]);
      }
    }
  }

  /** Says which conjuncts of filters, and keys of joins, all rows of the reader's batch pass. */
  public void setTested(
      VectorizedRowBatch batch, BiPredicate<Operator<?>, ExprNodeDesc> conjuncts) {
    testedBatch = batch;
    tested = conjuncts;
  }

  /** Returns whether all rows of a batch are known to pass this very conjunct of an operator. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isTested(VectorizedRowBatch batch, Operator<?> operator, ExprNodeDesc conjunct) {
    return batch == testedBatch && tested.test(operator, conjunct);
  }

  /**
   * Takes bytes from the vertex's budget for results by entry, or gives them back if negative.
   *
   * @return false, having taken nothing, if there are too few
   */
  public boolean reserve(long bytes) {
    if (bytes > freeBytes) {
      return false;
    }
    freeBytes -= bytes;
    return true;
  }

  /** Counts rows for which an operator has had no need to evaluate an expression. */
  public void countSpared(int rows) {
    spared += rows;
  }

  public long spared() {
    return spared;
  }

  /** Hands a batch to an operator. Every batch of a vectorized vertex takes this way. */
  public static void process(Operator<?> operator, Object batch, int tag) throws HiveException {
    BatchIds ids = operator.batchIds;
    if (ids == null || !ids.enabled) {
      operator.process(batch, tag);
      return;
    }
    if (!ids.attached.isEmpty() && !ids.members.contains(operator)) {
      ids.sealFor(operator, (VectorizedRowBatch) batch);
    }
    ids.depth++;
    try {
      operator.process(batch, tag);
    } finally {
      ids.dropFrom(ids.depth--);
    }
  }

  /** Hands the reader's batch to the scan operator, and then drops what the reader has attached. */
  public static void deliver(Operator<?> root, Object batch) throws HiveException {
    try {
      process(root, batch, 0);
    } finally {
      if (root.batchIds != null) {
        root.batchIds.clear();
      }
    }
  }

  /** Drops all that is known about the reader's last batch, even if no operator has got it. */
  public void clear() {
    dropFrom(0);
    testedBatch = null;
  }

  private void dropFrom(int first) {
    for (int i = attached.size() - 1; i >= 0; i--) {
      if (attached.get(i).depth >= first) {
        attached.remove(i);
      }
    }
  }
}
