// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.read;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime.UpcomingSplits;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.footer.Footers;
import org.probedecode.internal.io.ByteSource;
import org.probedecode.internal.io.HadoopSource;
import org.probedecode.internal.io.IoOptions;
import org.probedecode.internal.io.PlannedSource;
import org.probedecode.internal.scan.OpenSplit;

/** The open file of a split, and its footer. */
record SplitFile(ByteSource source, ParquetMetadata footer) {
  /**
   * Opens a file with as few requests as its caller's knowledge allows.
   *
   * @param path what to open, which under LLAP may differ from the split's path
   * @param cache the file's place in LLAP's caches, if it has one
   * @param metadata the footer, if the caller has brought it
   */
  static SplitFile open(
      FileSplit split,
      Path path,
      ProbeDecodeSettings settings,
      @Nullable LlapCache cache,
      @Nullable ParquetMetadata metadata)
      throws IOException {
    Configuration conf = settings.conf();
    IoOptions options = settings.scanOptions().io();
    OpenSplit ahead =
        cache == null && metadata == null ? UpcomingSplits.of(conf).take(split, settings) : null;
    if (ahead != null) {
      return new SplitFile(ahead.source(), ahead.footer());
    }
    long length = cache == null ? -1 : cache.fileLength();
    PlannedSource file =
        new PlannedSource(
            length >= 0
                ? HadoopSource.of(path, length, conf)
                : HadoopSource.open(path, split.getPath(), conf),
            options);
    try {
      if (cache != null) {
        ParquetMetadata footer =
            metadata != null ? metadata : cache.footer(path, file, (JobConf) conf);
        return new SplitFile(new CachedSource(file, footer, cache, options), footer);
      }
      file.expectFooter();
      return new SplitFile(
          file, metadata != null ? metadata : Footers.read(file, settings.footerLimits()));
    } catch (IOException | RuntimeException e) {
      try (file) {
        throw e;
      }
    }
  }
}
