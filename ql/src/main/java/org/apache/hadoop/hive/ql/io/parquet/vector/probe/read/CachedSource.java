// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.read;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.probedecode.internal.io.BufferPool;
import org.probedecode.internal.io.ByteRange;
import org.probedecode.internal.io.ByteRanges;
import org.probedecode.internal.io.ByteSource;
import org.probedecode.internal.io.IoOptions;
import org.probedecode.internal.io.PlannedSource;
import org.probedecode.internal.io.PrefetchingSource;
import org.probedecode.internal.io.RequestCost;
import org.probedecode.internal.io.Storage;

/**
 * A file that is read through LLAP's cache.
 *
 * <p>The stock reader's {@code LlapCacheAwareFs} serves only whole chunks, so this goes to the
 * cache itself. It cuts a chunk into the same <i>parts</i>, and so each reader finds what the other
 * has cached. The bytes between chunks, such as page indexes, are cached in smaller parts.
 *
 * <p>Prefetching waits for the first miss, so that a warm scan reads nothing from storage. From
 * then on, the missing parts of whatever is asked for go into the plan of requests.
 */
final class CachedSource implements PrefetchingSource {
  /** Holds the page indexes of most files, and yet adds little to the time of a request. */
  private static final int METADATA_PART_BYTES = 256 << 10;

  private final PlannedSource file;
  private final LlapCache cache;
  private final RequestCost cheap;
  private final int partBytes;

  /** The end of each chunk, by its start. */
  private final NavigableMap<Long, Long> chunks = new TreeMap<>();

  private final ByteRanges askedFor = new ByteRanges();
  private final ByteRanges served = new ByteRanges();

  /** Parts that were asked for before the first miss, and have not been looked up. */
  private final Set<ByteRange> unchecked = new HashSet<>();

  /** Parts that the cache lacks, and that are to be read from the requests of {@link #file}. */
  private final Set<ByteRange> missing = new HashSet<>();

  /** Parts that the cache has counted as a hit or a miss. */
  private final Set<ByteRange> counted = new HashSet<>();

  /** A part is put once: what a full cache then evicts is read from the file as needed. */
  private final Set<ByteRange> loaded = new HashSet<>();

  CachedSource(PlannedSource file, ParquetMetadata footer, LlapCache cache, IoOptions options) {
    this.file = file;
    this.cache = cache;
    this.cheap = Storage.CLUSTER.cost(options);
    partBytes = cache.maxPartBytes();
    for (BlockMetaData block : footer.getBlocks()) {
      for (ColumnChunkMetaData chunk : block.getColumns()) {
        ByteRange range = chunk.isEncrypted() ? new ByteRange(0, 0) : ByteRange.of(chunk);
        if (range.length() > 0 && range.from() >= 0 && range.to() <= file.length()) {
          chunks.put(range.from(), range.to());
        }
      }
    }
  }

  @Override
  public void readFully(long offset, byte[] target, int start, int length) throws IOException {
    if (offset < 0 || offset + length > length()) {
      throw new EOFException(name() + " ends before byte " + (offset + length));
    }
    for (int done = 0; done < length; ) {
      ByteRange part = partAt(offset + done);
      int count = (int) Math.min(length - done, part.to() - offset - done);
      if (!copy(part, offset + done, target, start + done, count)) {
        readMissing(part, offset + done, target, start + done, count);
      }
      done += count;
    }
    served.add(new ByteRange(offset, offset + length));
  }

  private boolean copy(ByteRange part, long offset, byte[] target, int start, int length) {
    unchecked.remove(part);
    return cache.copy(part, counted.add(part), offset, target, start, length);
  }

  private void readMissing(ByteRange part, long offset, byte[] target, int start, int length)
      throws IOException {
    boolean first = loaded.add(part);
    if (missing.add(part)) {
      List<ByteRange> wanted = missingOf(List.copyOf(unchecked));
      wanted.add(first ? part : new ByteRange(offset, part.to()));
      plan(wanted, Purpose.CURRENT);
    }
    if (!first) {
      file.readFully(offset, target, start, length);
      return;
    }
    byte[] bytes = pool().take((int) part.length());
    try {
      file.readFully(part.from(), bytes, 0, (int) part.length());
      System.arraycopy(bytes, (int) (offset - part.from()), target, start, length);
      if (cache.put(part, bytes)) {
        missing.remove(part);
        discardRequests();
      }
    } finally {
      pool().give(bytes);
    }
  }

  @Override
  public void prefetch(List<ByteRange> ranges, Purpose purpose, long spareBytes) {
    List<ByteRange> parts = new ArrayList<>();
    for (ByteRange range : ranges) {
      for (long at = Math.max(0, range.from()); at < Math.min(length(), range.to()); ) {
        ByteRange part = partAt(at);
        if (askedFor.countIn(part) == 0 && !counted.contains(part)) {
          parts.add(part);
        }
        askedFor.add(part);
        at = part.to();
      }
    }
    if (loaded.isEmpty()) {
      unchecked.addAll(parts);
    } else {
      plan(missingOf(parts), purpose == Purpose.LATER ? purpose : Purpose.CURRENT);
    }
  }

  /** Looks up some parts, and notes and returns those that the cache lacks. */
  private List<ByteRange> missingOf(List<ByteRange> parts) {
    List<ByteRange> lacking = new ArrayList<>(parts);
    lacking.removeIf(part -> copy(part, part.from(), new byte[0], 0, 0));
    missing.addAll(lacking);
    return lacking;
  }

  private void plan(List<ByteRange> parts, Purpose purpose) {
    // Gaps are not cached, so they get no more room than later parts can do without.
    file.prefetch(parts, purpose, file.room() / 4);
  }

  @Override
  public void discard(Predicate<ByteRange> unneeded) {
    unchecked.removeIf(unneeded);
    if (missing.removeIf(unneeded)) {
      discardRequests();
    }
  }

  private void discardRequests() {
    file.discard(request -> missing.stream().noneMatch(request::overlaps));
  }

  private ByteRange partAt(long offset) {
    Map.Entry<Long, Long> chunk = chunks.floorEntry(offset);
    if (chunk != null && offset < chunk.getValue()) {
      return partOf(chunk.getKey(), chunk.getValue(), partBytes, offset);
    }
    return partOf(
        chunk == null ? 0 : chunk.getValue(),
        Objects.requireNonNullElse(chunks.higherKey(offset), length()),
        Math.min(partBytes, METADATA_PART_BYTES),
        offset);
  }

  private static ByteRange partOf(long from, long to, int size, long offset) {
    long start = offset - (offset - from) % size;
    return new ByteRange(start, Math.min(to, start + size));
  }

  /** A scan chooses pages and indexes as if the cache were warm, so the next finds them there. */
  @Override
  public RequestCost cost() {
    return new RequestCost(cheap.nearGap(), cheap.farGap(), file.cost().streams());
  }

  @Override
  public BufferPool pool() {
    return file.pool();
  }

  @Override
  public long room() {
    return file.room();
  }

  @Override
  public long heldIn(ByteRange range) {
    return askedFor.countIn(range);
  }

  @Override
  public long heldUntil(long offset) {
    return partAt(offset).to();
  }

  @Override
  public long fetchedIn(ByteRange range) {
    return served.countIn(range);
  }

  @Override
  public ByteSource file() {
    return file;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
