// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.group;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.ColumnIds;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * All that an operator has aggregated since it last flushed.
 *
 * <p>Rows go to as few tables as will do, and the other grouping sets are merged from those at the
 * end. At first there is one table, by every key that any set has. If that is no set itself and
 * grows large, as for several DISTINCTs, the widest sets take its place. Values for which the order
 * of rows matters give every set its own table. Neither happens if the budget has no room for the
 * new tables; merging then changes the order no more than one of Hive's flushes does.
 */
final class Groups {
  /** Up to here, one table is cheaper than several, since it stays in the processor's cache. */
  private static final int MAX_COMBINED_GROUPS = 16_384;

  private final List<GroupingSet> sets;
  private final List<Key> keys;
  private final List<Aggregate> aggregates;
  private final int maxDirect;
  private final long budget;
  private final SharedIds sharedIds;
  private List<GroupTable> tables;

  /** Whether there is a table for each of {@link #sets}, in their order. */
  private boolean eachSetHasTable;

  private boolean lacksRoom;

  /** Takes the tables that are flushed. */
  interface Sink {
    void accept(GroupTable table) throws HiveException;
  }

  /**
   * @param sets distinct, those with more keys first
   * @param maxDirect the most entries of a {@link DirectIndex}
   * @param budget the bytes beyond which the caller flushes
   */
  Groups(
      List<GroupingSet> sets,
      List<Key> keys,
      List<Aggregate> aggregates,
      int maxDirect,
      long budget) {
    this.budget = budget;
    this.sets = sets;
    this.keys = keys;
    this.aggregates = aggregates;
    this.maxDirect = maxDirect;
    sharedIds = new SharedIds(keys, maxDirect);
    long inNoSet = sets.stream().mapToLong(GroupingSet::id).reduce(-1, (a, b) -> a & b);
    tables =
        List.of(new GroupTable(new GroupingSet(inNoSet, keys.size()), keys, aggregates, maxDirect));
    eachSetHasTable = sets.size() == 1;
  }

  /** Returns the groups of all tables that rows go to. */
  long size() {
    long size = 0;
    for (int t = 0; t < tables.size(); t++) {
      size += tables.get(t).size();
    }
    return size;
  }

  int tableCount() {
    return tables.size();
  }

  /** Returns the memory in use, with what a flush will add: two merged tables at a time. */
  long bytes() {
    long bytes = sharedIds.bytes();
    for (int k = 0; k < keys.size(); k++) {
      bytes += keys.get(k).bytes();
    }
    long largest = 0;
    for (int t = 0; t < tables.size(); t++) {
      bytes += tables.get(t).bytes();
      largest = Math.max(largest, tables.get(t).bytes());
    }
    return bytes + Math.min(2, sets.size() - tables.size()) * largest;
  }

  /** Finds the groups of a batch's rows, given each key's vector and any ids of it. */
  void find(ColumnVector[] vectors, @Nullable ColumnIds[] ids, Rows rows) throws HiveException {
    GroupTable first = tables.get(0);
    if (sets.size() == 1 && first.set.id() == 0) {
      first.setGroups(sharedIds.find(vectors, ids, rows, first.index, first.spare));
      return;
    }
    if (!lacksRoom && first.size() > MAX_COMBINED_GROUPS && !first.set.equals(sets.get(0))) {
      split(sets.stream().filter(this::isWidest).toList());
    }
    for (int k = 0; k < vectors.length; k++) {
      keys.get(k).encode(vectors[k], ids[k], rows);
    }
    findInTables(rows);
  }

  private boolean isWidest(GroupingSet set) {
    return sets.stream().noneMatch(other -> other.covers(set) && !other.equals(set));
  }

  private void findInTables(Rows rows) {
    for (int t = 0; t < tables.size(); t++) {
      tables.get(t).find(rows);
    }
  }

  /** Adds one aggregate's argument, which has been loaded, to the groups that were last found. */
  void add(int aggregate, Rows rows) {
    if (!eachSetHasTable && !lacksRoom && aggregates.get(aggregate).argument().dependsOnOrder()) {
      List<int[]> codes = keys.stream().map(key -> key.codes.clone()).toList();
      split(sets);
      eachSetHasTable = !lacksRoom;
      for (int k = 0; k < keys.size(); k++) {
        System.arraycopy(codes.get(k), 0, keys.get(k).codes, 0, rows.count);
      }
      findInTables(rows);
    }
    for (int t = 0; t < tables.size(); t++) {
      tables.get(t).add(aggregate);
    }
  }

  private void split(List<GroupingSet> parts) {
    // One batch may make every table allocate its direct array. They share half of the budget.
    int direct = (int) Math.min(maxDirect, budget / 2 / Integer.BYTES / parts.size());
    List<GroupTable> made = new ArrayList<>();
    long bytes = bytes();
    for (GroupingSet set : parts) {
      GroupTable table = merged(set, tables, direct);
      made.add(table);
      bytes += table.bytes();
      if (bytes > budget) {
        lacksRoom = true;
        return;
      }
    }
    tables = made;
  }

  private GroupTable merged(GroupingSet set, List<GroupTable> sources, int direct) {
    GroupTable table = new GroupTable(set, keys, aggregates, direct);
    table.merge(
        sources.stream()
            .filter(source -> source.set.covers(set))
            .min(Comparator.comparingInt(GroupTable::size))
            .orElseThrow());
    return table;
  }

  /** Hands over a table for each set. Call it once, and only after a row has been added. */
  void flush(Sink sink) throws HiveException {
    GroupTable last = tables.get(0);
    for (int s = 0; s < sets.size(); s++) {
      last = eachSetHasTable ? tables.get(s) : tableOf(sets.get(s), last);
      sink.accept(last);
    }
  }

  /** In a ROLLUP, the table before is the smallest that covers a set. */
  private GroupTable tableOf(GroupingSet set, GroupTable before) {
    List<GroupTable> sources = Stream.concat(tables.stream(), Stream.of(before)).toList();
    return sources.stream()
        .filter(table -> table.set.equals(set))
        .findFirst()
        .orElseGet(() -> merged(set, sources, maxDirect));
  }
}
