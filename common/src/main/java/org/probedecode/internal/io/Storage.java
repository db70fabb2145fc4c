// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What requests cost where a file lies. Disks and HDFS have a fixed cost, since their bandwidth is
 * shared with other tasks and so bytes are worth saving even where that saves no time. An object
 * store starts from figures that are typical of S3, and is then measured.
 */
public final class Storage {
  /** A disk of this machine, or memory. Nothing is gained by reading far ahead. */
  public static final Storage LOCAL = new Storage(null);

  /** HDFS and its like. */
  public static final Storage CLUSTER = new Storage(null);

  private static final Set<String> CLUSTER_SCHEMES =
      Set.of("hdfs", "viewfs", "ofs", "o3fs", "maprfs");

  /** By scheme and authority. What one task has measured serves the next in this JVM. */
  private static final Map<String, Storage> STORES = new ConcurrentHashMap<>();

  private static final int LEAST_REQUEST_BYTES = 64 << 10;
  private static final int MOST_REQUEST_BYTES = 8 << 20;

  /** At 80 MB/s each, so many streams carry more than one thread can decode. */
  private static final int STREAMS = 8;

  /** One request moves an estimate this part of the way to its own figure. */
  private static final double WEIGHT = 0.125;

  /** A request counts as at most so many times off: it may have been retried, or buffered. */
  private static final double OUTLIER = 4;

  private final @Nullable LongSupplier clock;
  private double latencyNanos = 30e6;
  private double nanosPerByte = 1e9 / 80e6;

  private Storage(@Nullable LongSupplier clock) {
    this.clock = clock;
  }

  /** Returns an object store of which nothing is known yet, timed by a clock in nanoseconds. */
  public static Storage objectStore(LongSupplier clock) {
    return new Storage(clock);
  }

  /** Returns the storage of a file system. One of an unknown kind is measured. */
  public static Storage of(URI fileSystem) {
    String scheme = Objects.requireNonNullElse(fileSystem.getScheme(), "file");
    if (scheme.equals("file")) {
      return LOCAL;
    }
    return CLUSTER_SCHEMES.contains(scheme)
        ? CLUSTER
        : STORES.computeIfAbsent(
            scheme + "://" + fileSystem.getAuthority(), key -> objectStore(System::nanoTime));
  }

  /** Returns whether a request is dear, and may run beside others. */
  public boolean isObjectStore() {
    return clock != null;
  }

  /** Returns the cost of a request as far as it is known now, unless the options state it. */
  public RequestCost cost(IoOptions options) {
    int streams = isObjectStore() && options.overlap() ? STREAMS : 1;
    return options.mergeGap() == IoOptions.BY_COST
        ? RequestCost.of(requestBytes(), streams)
        : new RequestCost(options.mergeGap(), options.mergeGap(), streams);
  }

  /** Returns how many bytes one stream carries in the time that a request waits for its first. */
  private int requestBytes() {
    if (!isObjectStore()) {
      return LEAST_REQUEST_BYTES;
    }
    synchronized (this) {
      double bytes = latencyNanos / nanosPerByte;
      return (int) Math.max(LEAST_REQUEST_BYTES, Math.min(MOST_REQUEST_BYTES, bytes));
    }
  }

  /** Returns the time at which a request starts, for {@link #record}. */
  long now() {
    return clock == null ? 0 : clock.getAsLong();
  }

  /**
   * Learns from a request that has just ended. If it was slower or quicker than expected, latency
   * and bandwidth each take the blame for the share of its time that they were expected to have.
   */
  void record(long bytes, long startedAt) {
    if (!isObjectStore()) {
      return;
    }
    double nanos = Math.max(1, now() - startedAt);
    synchronized (this) {
      double expected = latencyNanos + bytes * nanosPerByte;
      double slowness = Math.max(1 / OUTLIER, Math.min(OUTLIER, nanos / expected));
      double latencyShare = latencyNanos / expected;
      latencyNanos *= Math.pow(slowness, WEIGHT * latencyShare);
      nanosPerByte *= Math.pow(slowness, WEIGHT * (1 - latencyShare));
    }
  }
}
