// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.io.PrefetchingSource.Purpose;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs {@link ReadPlan}s on a file, and serves reads from what they have fetched. Where requests
 * overlap they start at once, on other threads. Elsewhere a request is made when one of its bytes
 * is first read.
 *
 * <p>A planned request that fails is no failure of the scan, which may never need the byte that was
 * at fault. Reads of its range go to the file, and fail or succeed by themselves.
 */
public final class PlannedSource implements PrefetchingSource {
  private static final Logger LOG = LoggerFactory.getLogger(PlannedSource.class);

  /** Twice what the Bloom filters of later row groups may take. */
  private static final int MAX_INDEX_BYTES = 16 << 20;

  /** One request of a plan. */
  private static final class Request {
    final ByteRange range;
    final Purpose purpose;

    /** Null until the request is made. */
    byte @Nullable [] bytes;

    /** Not null while another thread may write to {@link #bytes}. */
    @Nullable Future<?> arrival;

    boolean failed;

    Request(ByteRange range, Purpose purpose) {
      this.range = range;
      this.purpose = purpose;
    }
  }

  private final ByteSource file;
  private final IoOptions options;
  private final BufferPool pool;
  private final NavigableMap<Long, Request> requests = new TreeMap<>();
  private final Deque<Request> indexesByAge = new ArrayDeque<>();
  private final ByteRanges held = new ByteRanges();
  private final ByteRanges fetched = new ByteRanges();
  private final FetchThreads current = new FetchThreads("fetch");
  private final FetchThreads later = new FetchThreads("prefetch");
  private long heldBytes;
  private boolean whollyHeld;
  private volatile boolean closed;

  /** Wraps a file, and reads nothing. */
  public PlannedSource(ByteSource file, IoOptions options) {
    this.file = file;
    this.options = options;
    this.pool = new BufferPool(options.bufferBytes());
  }

  /** Plans one request for the footer and what lies before it; see {@link FileEnd}. */
  public void expectFooter() {
    int length = FileEnd.length(file, options);
    if (length > 0) {
      holdEnd(length);
    }
  }

  /** Takes over the end of the file, which was read ahead of time. */
  public void hold(FileEnd end) {
    Request request = holdEnd(end.bytes().remaining());
    end.bytes().duplicate().get(arrayFor(request), 0, end.bytes().remaining());
  }

  private Request holdEnd(int length) {
    whollyHeld = length == length();
    pool.claimUntilClosed(length);
    return add(new ByteRange(length() - length, length()), Purpose.FOOTER);
  }

  @Override
  public void prefetch(List<ByteRange> ranges, Purpose purpose, long spareBytes) {
    if (purpose == Purpose.INDEXES) {
      dropOldIndexes();
    }
    ByteRanges missing = new ByteRanges();
    ranges.forEach(
        r -> missing.add(new ByteRange(Math.max(0, r.from()), Math.min(length(), r.to()))));
    held.toList().forEach(missing::remove);
    long spare = Math.min(spareBytes, room() - missing.countIn(new ByteRange(0, length())));
    RequestCost cost = purpose == Purpose.LATER ? cost().ahead() : cost();
    ReadPlan plan =
        ReadPlan.of(missing, gap -> held.countIn(gap) + fetched.countIn(gap) == 0, cost, spare);
    for (ByteRange range : plan.requests()) {
      if (range.length() > room()) {
        continue;
      }
      Request request = add(range, purpose);
      if (cost.overlaps()) {
        byte[] bytes = arrayFor(request);
        request.arrival =
            (purpose == Purpose.LATER ? later : current)
                .submit(cost.streams(), () -> fetch(range, bytes));
      }
    }
  }

  private Request add(ByteRange range, Purpose purpose) {
    Request request = new Request(range, purpose);
    requests.put(range.from(), request);
    held.add(range);
    heldBytes += range.length();
    if (purpose == Purpose.INDEXES) {
      indexesByAge.add(request);
    }
    return request;
  }

  private byte[] arrayFor(Request request) {
    fetched.add(request.range);
    request.bytes = pool.take((int) request.range.length());
    return request.bytes;
  }

  private byte[] fetch(ByteRange range, byte[] target) throws IOException {
    file.readFully(range.from(), target, 0, (int) range.length());
    return target;
  }

  @Override
  public void readFully(long offset, byte[] target, int start, int length) throws IOException {
    long end = offset + length;
    for (long at = offset; at < end; ) {
      if (closed) {
        throw new IOException(name() + " is closed");
      }
      Request request = holding(at);
      Long next = request == null ? requests.higherKey(at) : Long.valueOf(request.range.to());
      int count = (int) ((next == null ? end : Math.min(end, next)) - at);
      int into = start + (int) (at - offset);
      byte[] bytes = request == null ? null : await(request);
      if (request == null || bytes == null) {
        file.readFully(at, target, into, count);
        fetched.add(new ByteRange(at, at + count));
      } else {
        System.arraycopy(bytes, (int) (at - request.range.from()), target, into, count);
      }
      at += count;
    }
  }

  private @Nullable Request holding(long offset) {
    Map.Entry<Long, Request> last = requests.floorEntry(offset);
    return last != null && offset < last.getValue().range.to() ? last.getValue() : null;
  }

  /** Returns the bytes of a request, or null if it has failed. */
  private byte @Nullable [] await(Request request) throws IOException {
    if (request.arrival == null && request.bytes != null) {
      return request.failed ? null : request.bytes;
    }
    request.failed = true;
    try {
      if (request.arrival == null) {
        fetch(request.range, arrayFor(request));
      } else {
        (request.purpose == Purpose.LATER ? later : current).await(request.arrival, name());
      }
      request.failed = false;
    } catch (IOException e) {
      if (closed || Thread.currentThread().isInterrupted()) {
        throw e;
      }
      LOG.info(
          "Reading what is needed of {} of {} again after {}", request.range, name(), e.toString());
    }
    request.arrival = null;
    return request.failed ? null : request.bytes;
  }

  @Override
  public void discard(Predicate<ByteRange> unneeded) {
    for (Request request : List.copyOf(requests.values())) {
      boolean ofPages = request.purpose == Purpose.CURRENT || request.purpose == Purpose.LATER;
      if (ofPages && unneeded.test(request.range)) {
        drop(request);
      }
    }
  }

  private void dropOldIndexes() {
    long bytes = indexesByAge.stream().mapToLong(request -> request.range.length()).sum();
    while (bytes > Math.min(MAX_INDEX_BYTES, pool.allowance() / 4)) {
      bytes -= indexesByAge.element().range.length();
      drop(indexesByAge.remove());
    }
  }

  private void drop(Request request) {
    requests.remove(request.range.from());
    held.remove(request.range);
    heldBytes -= request.range.length();
    if (request.bytes == null) {
      return;
    }
    if (request.arrival != null
        && (request.arrival.cancel(true) || request.arrival.isCancelled())) {
      // The other thread may write to the array for a while yet.
      pool.forget(request.bytes);
    } else {
      pool.give(request.bytes);
    }
  }

  @Override
  public RequestCost cost() {
    return storage().cost(options);
  }

  @Override
  public BufferPool pool() {
    return pool;
  }

  @Override
  public long room() {
    return Math.max(0, pool.allowance() - heldBytes);
  }

  @Override
  public long heldIn(ByteRange range) {
    return held.countIn(range);
  }

  @Override
  public long heldUntil(long offset) {
    Request request = holding(offset);
    return request == null ? offset : request.range.to();
  }

  @Override
  public long fetchedIn(ByteRange range) {
    return fetched.countIn(range);
  }

  @Override
  public ByteSource file() {
    return file;
  }

  @Override
  public Storage storage() {
    return whollyHeld ? Storage.LOCAL : file.storage();
  }

  /**
   * Ends all requests and gives up all memory, but leaves the file open. Any thread may call it.
   */
  void stop() {
    closed = true;
    current.close();
    later.close();
    // Another thread stops a scan to abort it, and must leave alone what the scan is using.
    if (pool.isOwner()) {
      List.copyOf(requests.values()).forEach(this::drop);
    }
    pool.close();
  }

  @Override
  public void close() throws IOException {
    try (file) {
      stop();
    }
  }
}
