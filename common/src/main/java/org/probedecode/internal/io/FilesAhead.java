// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fetches the ends of the files that a task will read next, so that opening one makes no request.
 * It goes further ahead with each file that is used, which spares a LIMIT most of the waste.
 */
public final class FilesAhead implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(FilesAhead.class);

  /** Their ends take at most half of a reader's allowance of memory. */
  private static final int MOST_FILES = 16;

  private final Deque<Path> upcoming;
  private final Configuration conf;
  private final IoOptions options;
  private final FetchThreads threads = new FetchThreads("open");
  private final Map<Path, Future<FileEnd>> ends = new HashMap<>();
  private int depth = 4;

  /**
   * Starts on the first files, unless requests to them do not overlap.
   *
   * @param files in the order in which they will be opened; a file is listed for each of its splits
   */
  public FilesAhead(List<Path> files, Configuration conf, IoOptions options) {
    this.upcoming = new ArrayDeque<>(files);
    this.options = options;
    upcoming.removeIf(file -> !Storage.of(file.toUri()).cost(options).overlaps());
    // The task goes on changing its own settings.
    this.conf = upcoming.isEmpty() ? conf : new Configuration(conf);
    startNext();
  }

  /** Returns the end of a file, or null if the caller is to open it in the ordinary way. */
  public @Nullable FileEnd take(Path file) throws IOException {
    if (!upcoming.contains(file)) {
      return null;
    }
    // Files before this one were left to another reader.
    while (!upcoming.remove().equals(file)) {
      LOG.debug("Passing over a file before {}", file);
    }
    Future<FileEnd> end = ends.remove(file);
    if (end != null && file.equals(upcoming.peek())) {
      ends.put(file, end);
    }
    startNext();
    depth = Math.min(MOST_FILES, 2 * depth);
    return end == null ? null : await(file, end);
  }

  /** Returns the end of a later file if it is here already, and leaves it to be taken. */
  public @Nullable FileEnd peek(Path file) {
    Future<FileEnd> end = ends.get(file);
    try {
      return end != null && end.isDone() ? threads.await(end, file.toString()) : null;
    } catch (IOException e) {
      // It is logged when the file is taken.
      return null;
    }
  }

  private @Nullable FileEnd await(Path file, Future<FileEnd> end) throws IOException {
    try {
      return threads.await(end, file.toString());
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      LOG.info("Opening {} again after {}", file, e.toString());
      return null;
    }
  }

  private void startNext() {
    List<Path> next = upcoming.stream().distinct().limit(depth).toList();
    ends.keySet().retainAll(next);
    for (Path file : next) {
      ends.computeIfAbsent(
          file, key -> threads.submit(MOST_FILES, () -> FileEnd.read(file, conf, options)));
    }
  }

  @Override
  public void close() {
    threads.close();
    upcoming.clear();
    ends.clear();
  }
}
