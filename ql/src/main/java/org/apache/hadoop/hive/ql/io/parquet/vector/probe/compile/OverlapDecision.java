// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.compile;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.ServedScans;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.io.Storage;

/** Says whether other threads will fetch for a scan. That is only a question on an object store. */
final class OverlapDecision {
  private static final String KIND = "requests";

  private OverlapDecision() {}

  static Optional<Decision> of(
      TableScanOperator scan, @Nullable MapWork work, ProbeDecodeSettings settings) {
    return folders(scan, work)
        .map(Path::toUri)
        .filter(folder -> Storage.of(folder).isObjectStore())
        .findFirst()
        .map(URI::getScheme)
        .map(
            scheme ->
                settings.isOn(Setting.IO_OVERLAP)
                    ? Decision.applied(
                        KIND, null, "several at once and ahead of need, to " + scheme)
                    : Decision.refused(
                        KIND, null, "one at a time: " + Setting.IO_OVERLAP.key() + " is false"));
  }

  /** A fetch task and an Iceberg scan go by the table's own folder. */
  private static Stream<Path> folders(TableScanOperator scan, @Nullable MapWork work) {
    Table table = scan.getConf().getTableMetadata();
    if (work == null || table == null || !ServedScans.isNative(table.getInputFormatClass())) {
      return Stream.ofNullable(table).flatMap(known -> Stream.ofNullable(known.getDataLocation()));
    }
    return work.getPathToPartitionInfo().entrySet().stream()
        .filter(partition -> ServedScans.isNative(partition.getValue()))
        .map(Map.Entry::getKey);
  }
}
