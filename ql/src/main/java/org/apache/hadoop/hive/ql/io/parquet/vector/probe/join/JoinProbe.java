// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.join;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.FieldPath;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.Binder;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.Operand;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.RunningTask;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.ScanPredicate;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.predicate.PredicateStats;

/** A join that drops the rows whose key is NULL or absent from its hash table. */
public record JoinProbe(MapJoinOperator join, List<JoinKey> keys) implements ScanPredicate.Leaf {
  @Override
  public ScanPredicate attach(@Nullable RunningTask task, PredicateStats stats) throws IOException {
    BuildSide table = task == null ? null : BuildSide.of(join);
    if (task == null || table == null) {
      return this;
    }
    LoadedJoinProbe loaded = LoadedJoinProbe.of(this, table, task);
    stats.chargeEachPass(loaded.nanosPerPass());
    return loaded;
  }

  /** Without its hash table, the probe passes every row. */
  @Override
  public FilePredicate bind(Binder binder) {
    return FilePredicate.ALWAYS;
  }

  @Override
  public boolean mustBeRepeated() {
    return true;
  }

  /** Returns whether a key set passes no row without a match: it holds a field's own integers. */
  @Override
  public boolean isExact() {
    JoinKey key = keys.get(0);
    return keys.size() == 1
        && IntegerKeys.isInteger(key.type())
        && key.operand() instanceof Operand.Field field
        && field.type().equals(key.type())
        && field.comparedAs().equals(key.type());
  }

  @Override
  public boolean probes(FieldPath field) {
    return keys.stream()
        .anyMatch(
            key -> key.operand() instanceof Operand.Field plain && plain.path().equals(field));
  }

  @Override
  public String kind() {
    return "join";
  }

  @Override
  public String describe() {
    return keys.stream()
        .map(key -> key.operand().toString())
        .collect(Collectors.joining(", ", "probed on ", ""));
  }

  @Override
  public String describeRun() {
    return describe() + " (its hash table cannot be probed)";
  }
}
