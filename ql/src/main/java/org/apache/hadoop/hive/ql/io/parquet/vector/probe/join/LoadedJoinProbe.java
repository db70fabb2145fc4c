// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.join;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorFunction;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorType;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.FieldPath;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.Binder;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.RunningTask;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.ScanPredicate;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.predicate.NumberRange;
import org.probedecode.internal.predicate.NumberSet;
import org.probedecode.internal.predicate.ValuePredicate;

/**
 * A {@link JoinProbe} with the hash table that its task has loaded. Each column of the key gets a
 * key set, which prunes and works on dictionaries. The join's own table or index is asked where
 * that is not enough: for the combinations of several columns, and for keys that are too many to
 * copy.
 */
final class LoadedJoinProbe implements ScanPredicate.Leaf {
  /** So few keys are copied in a few milliseconds, however small the scan is. */
  private static final int FEW_KEYS = 1 << 16;

  /** The input that makes up for putting one key into a bitmap, and into a hash set. */
  private static final int INPUT_PER_DENSE_KEY = 8;

  private static final int INPUT_PER_KEY = 256;

  /** Finding a key among many, which misses the processor's caches. */
  private static final int LOOKUP_NANOS = 100;

  private final JoinProbe planned;
  private final List<JoinKey> keys;
  private final BuildSide table;

  /** One for each column of the key, or none. */
  private final List<ValuePredicate> keySets;

  LoadedJoinProbe(JoinProbe planned, BuildSide table, long maxKeySetBytes) throws IOException {
    this.planned = planned;
    this.keys = planned.keys();
    this.table = table;
    this.keySets = KeySetCache.get(table, keys, maxKeySetBytes);
  }

  static LoadedJoinProbe of(JoinProbe planned, BuildSide table, RunningTask task)
      throws IOException {
    long room = SharedCopy.room(task.settings().size(Setting.KEYSET_MAX_BYTES));
    return new LoadedJoinProbe(
        planned,
        table,
        Math.min(room, bytesWorthCopying(planned.keys(), table, task.inputBytes())));
  }

  /** Tasks that share a table add up their input, since one copy serves them all. */
  static long bytesWorthCopying(List<JoinKey> keys, BuildSide loaded, long inputBytes) {
    long input = KeySetCache.addInput(loaded, inputBytes);
    if (loaded.size() <= Math.max(FEW_KEYS, input / INPUT_PER_KEY)) {
      return Long.MAX_VALUE;
    }
    boolean isInteger = keys.size() == 1 && VectorType.of(keys.get(0).type()) == VectorType.LONG;
    // That is room for a list of the keys and for their bitmap, but not for a hash set.
    return isInteger && loaded.size() <= input / INPUT_PER_DENSE_KEY
        ? (long) loaded.size() * Long.BYTES
        : 0;
  }

  /** Returns the time that is lost on a row which passes, since the join then looks it up again. */
  int nanosPerPass() {
    boolean isDense = keySets.size() == 1 && NumberSet.isDense(keySets.get(0));
    return table.size() <= FEW_KEYS || isDense ? 0 : LOOKUP_NANOS;
  }

  @Override
  public FilePredicate bind(Binder binder) {

    if (table.size() == 0) {
      return FilePredicate.NEVER;
    }
    List<FilePredicate> parts = new ArrayList<>();
    for (int i = 0; i < keySets.size(); i++) {
      parts.add(keys.get(i).operand().bind(binder, keySets.get(i)));
    }
    if (looksUp()) {
      List<FieldPath> fields = keys.stream().map(JoinKey::fieldToLookUp).toList();
      parts.add(binder.onResult(fields, newLookup(), NumberRange.equalTo(1)));
    }
    return FilePredicate.all(parts);
  }

  /** An inner join may yet have to count the matches, so a dear probe must stay free to pause. */
  @Override
  public boolean mustBeRepeated() {
    return keySets.size() != 1
        || (nanosPerPass() > 0
            && planned.join().getConf().getConds()[0].getType() != JoinDesc.LEFT_SEMI_JOIN);
  }

  private VectorFunction newLookup() {
    ColumnarJoin join = ColumnarJoin.runningFor(planned.join());
    VectorFunction inHivesTable = table.newLookup(keys);
    return join == null ? inHivesTable : new IndexLookup(join.copyOf(table), inHivesTable);
  }

  private boolean looksUp() {
    return (keySets.isEmpty() || keys.size() > 1)
        && keys.stream().allMatch(key -> key.fieldToLookUp() != null);
  }

  @Override
  public String describe() {
    return planned.describe();
  }

  @Override
  public String describeRun() {
    return describe() + " (" + means() + ")";
  }

  /** Says how the table is probed. */
  String means() {
    String means;
    if (keySets.isEmpty()) {
      means = looksUp() ? "in Hive's table" : "too many to probe";
    } else {
      means = looksUp() ? "in key sets and Hive's table" : "in key sets";
    }
    return table.size() + " keys, " + means;
  }
}
