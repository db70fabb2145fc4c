// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.group;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.IdExpressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.BatchIds;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.ColumnIds;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of the hash table in a {@link VectorGroupByOperator} that runs in the vertex of a
 * Parquet scan. It sends the same partial results as Hive's table, through the same batch.
 */
public final class HashAggregation {
  private final BatchIds ids;
  private final VectorExpression[] keyExpressions;
  private final List<Aggregate> aggregates;

  /** Null for {@code count(*)}. */
  private final @Nullable VectorExpression[] arguments;

  private final List<GroupingSet> sets;
  private final boolean withSetId;
  private final FlushPolicy policy;
  private final VectorizedRowBatch output;
  private final Forwarder forwarder;

  private final Rows rows = new Rows();
  private final ColumnVector[] keyVectors;
  private final @Nullable ColumnIds[] keyIds;

  /** Null while there are none. */
  private @Nullable Groups groups;

  private boolean hadRows;

  /** Sends the operator's output batch on, and resets it. */
  public interface Forwarder {
    void forward() throws HiveException;
  }

  private HashAggregation(
      VectorGroupByOperator operator,
      Configuration conf,
      VectorizedRowBatch output,
      Forwarder forwarder)
      throws HiveException {
    this.output = output;
    this.forwarder = forwarder;
    GroupByDesc desc = operator.getConf();
    withSetId = desc.isGroupingSetsPresent();
    int keyCount = operator.getKeyExpressions().length - (withSetId ? 1 : 0);
    sets =
        (withSetId ? desc.getListGroupingSets() : List.of(0L))
            .stream()
                .sorted(Comparator.comparingInt(Long::bitCount))
                .map(id -> new GroupingSet(id, keyCount))
                .toList();
    policy = new FlushPolicy(desc, conf);
    keyVectors = new ColumnVector[keyCount];
    keyIds = new ColumnIds[keyCount];

    ids = BatchIds.of(operator);
    ids.join(operator);
    keyExpressions =
        IdExpressions.wrap(operator, Arrays.copyOf(operator.getKeyExpressions(), keyCount));
    for (VectorExpression key : keyExpressions) {
      ids.want(key.getOutputColumnNum());
    }
    VectorAggregationDesc[] calls =
        ((VectorGroupByDesc) operator.getVectorDesc()).getVecAggrDescs();
    aggregates = Stream.of(calls).map(Aggregate::of).toList();
    // All at once, since each call to wrap looks at all the operator's expressions.
    VectorExpression[] wrapped =
        IdExpressions.wrap(
            operator,
            Stream.of(calls)
                .flatMap(call -> Stream.ofNullable(call.getInputExpression()))
                .toArray(VectorExpression[]::new));
    arguments = new VectorExpression[calls.length];
    for (int a = 0, next = 0; a < calls.length; a++) {
      arguments[a] = calls[a].getInputExpression() == null ? null : wrapped[next++];
    }
  }

  /** Returns the aggregation for an operator that has just started; null to leave it to Hive. */
  public static @Nullable HashAggregation start(
      VectorGroupByOperator operator,
      Configuration conf,
      VectorizedRowBatch output,
      Forwarder forwarder)
      throws HiveException {
    ProbeDecodeSettings settings = BatchIds.of(operator).settings();
    return settings == null || GroupingRules.refusal(operator, settings) != null
        ? null
        : new HashAggregation(operator, conf, output, forwarder);
  }

  /** Aggregates a batch that has rows. */
  public void process(VectorizedRowBatch batch) throws HiveException {
    hadRows = true;
    Groups current = groups == null ? newGroups() : groups;
    groups = current;
    for (VectorExpression key : keyExpressions) {
      key.evaluate(batch);
    }
    for (int k = 0; k < keyVectors.length; k++) {
      keyVectors[k] = batch.cols[keyExpressions[k].getOutputColumnNum()];
      keyIds[k] = ids.idsOf(keyVectors[k]);
    }
    rows.set(batch);
    current.find(keyVectors, keyIds, rows);
    // One at a time, as in Hive: an argument's vector may be the next one's scratch space.
    for (int a = 0; a < arguments.length; a++) {
      VectorExpression expression = arguments[a];
      Argument argument = aggregates.get(a).argument();
      if (expression == null) {
        argument.loadEvery(rows);
      } else {
        expression.evaluate(batch);
        // An expression may leave the same selection in another array.
        rows.set(batch);
        argument.load(batch.cols[expression.getOutputColumnNum()], ids, rows);
      }
      current.add(a, rows);
    }
    if (policy.isDue(current, batch.size)) {
      flush();
    }
  }

  private Groups newGroups() {
    int maxDirect = policy.maxDirect();
    List<Key> keys =
        Stream.of(output.cols)
            .limit(keyVectors.length)
            .map(like -> new Key(like, maxDirect))
            .toList();
    return new Groups(sets, keys, aggregates, maxDirect, policy.budget());
  }

  private void flush() throws HiveException {
    Groups full = groups;
    groups = null;
    if (full != null) {
      full.flush(this::send);
    }
  }

  private void send(GroupTable table) throws HiveException {
    for (int first = 0; first < table.size(); first += Rows.MAX) {
      table.write(first, output, withSetId);
      forwarder.forward();
    }
  }

  /**
   * Sends the remaining groups. Returns false if there never was a row: what an empty input gives
   * is then for Hive's code to say.
   */
  public boolean close(boolean aborted) throws HiveException {
    if (aborted) {
      groups = null;
    }
    flush();
    return hadRows;
  }
}
