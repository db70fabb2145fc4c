// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.io.HiveInputFormat.HiveInputSplit;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.footer.Footers;
import org.probedecode.internal.io.FileEnd;
import org.probedecode.internal.io.FilesAhead;
import org.probedecode.internal.io.HadoopSource;
import org.probedecode.internal.io.PlannedSource;
import org.probedecode.internal.scan.OpenSplit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The Parquet splits that a task or a fetch has yet to read, whose files are opened ahead of time.
 */
public final class UpcomingSplits implements Closeable {
  /** Settings that bring the splits of a fetch, which has no task in which to look for them. */
  public interface Holder {
    UpcomingSplits upcomingSplits();
  }

  private record Place(Path file, long start, long length) {
    Place(FileSplit split) {
      this(split.getPath(), split.getStart(), split.getLength());
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(UpcomingSplits.class);

  private final Deque<Place> places = new ArrayDeque<>();
  private final Map<Place, OpenSplit> opened = new ConcurrentHashMap<>();
  private @Nullable FilesAhead ahead;

  /** Returns those of the fetch that has these settings, or of this thread's task, or none. */
  public static UpcomingSplits of(Configuration conf) {
    if (conf instanceof Holder fetch) {
      return fetch.upcomingSplits();
    }
    MapredContext context = MapredContext.get();
    return context == null ? new UpcomingSplits() : context.getProbeDecodeState().upcomingSplits();
  }

  /** Takes the splits that will be read next, in their order. This makes no request. */
  public void expect(List<? extends InputSplit> splits) {
    close();
    for (InputSplit split : splits) {
      if (split instanceof HiveInputSplit hive
          && hive.inputFormatClassName().equals(MapredParquetInputFormat.class.getName())
          && hive.getLength() > 0) {
        places.add(new Place(hive));
      }
    }
  }

  /** Starts to open the files behind one that our reader is reading. */
  void startBehind(Path file, ProbeDecodeSettings settings) {
    if (advanceTo(place -> place.file.equals(file))) {
      places.remove();
      start(settings);
    }
  }

  private FilesAhead start(ProbeDecodeSettings settings) {
    if (ahead == null) {
      List<Path> files = places.stream().map(Place::file).toList();
      ahead = new FilesAhead(files, settings.conf(), settings.scanOptions().io());
    }
    return ahead;
  }

  /** Returns a split, or null if the caller is to open it in the ordinary way. */
  public @Nullable OpenSplit take(FileSplit split, ProbeDecodeSettings settings)
      throws IOException {
    Place place = new Place(split);
    if (!advanceTo(place::equals)) {
      return null;
    }
    FileEnd end = start(settings).take(place.file);
    places.remove();
    OpenSplit early = opened.remove(place);
    return early != null || end == null ? early : open(place, end, settings);
  }

  /**
   * Opens the next splits one by one, up to a file whose end has not arrived or that has come
   * whole. The splits stay this object's until they are taken.
   */
  public Stream<OpenSplit> openNext(ProbeDecodeSettings settings) {
    return places.stream().map(place -> openEarly(place, settings)).takeWhile(Objects::nonNull);
  }

  private @Nullable OpenSplit openEarly(Place place, ProbeDecodeSettings settings) {
    FileEnd end = ahead == null ? null : ahead.peek(place.file);
    return end == null || end.isWhole()
        ? null
        : opened.computeIfAbsent(place, key -> open(place, end, settings));
  }

  /** Returns null on a failure, which the split's own reader will meet again and report. */
  private static @Nullable OpenSplit open(Place place, FileEnd end, ProbeDecodeSettings settings) {
    PlannedSource file = null;
    try {
      file =
          new PlannedSource(
              HadoopSource.of(end.status(), settings.conf()), settings.scanOptions().io());
      file.hold(end);
      ParquetMetadata footer = Footers.read(file, settings.footerLimits());
      return new OpenSplit(file, footer, Footers.rowGroupsIn(footer, place.start, place.length));
    } catch (IOException | RuntimeException e) {
      LOG.debug("Leaving {} to its reader", place.file, e);
      IOUtils.closeStream(file);
      return null;
    }
  }

  /** Drops the splits before one, which were left to another reader. False if there is no such. */
  private boolean advanceTo(Predicate<Place> wanted) {
    if (places.stream().noneMatch(wanted)) {
      return false;
    }
    while (!wanted.test(places.element())) {
      OpenSplit unread = opened.remove(places.remove());
      if (unread != null) {
        IOUtils.closeStream(unread.source());
      }
    }
    return true;
  }

  @Override
  public void close() {
    places.clear();
    opened.values().forEach(unread -> IOUtils.closeStream(unread.source()));
    opened.clear();
    if (ahead != null) {
      ahead.close();
    }
    ahead = null;
  }
}
