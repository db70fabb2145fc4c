// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli.hive;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.apache.commons.lang3.Validate;
import org.apache.hadoop.hive.common.io.Allocator;
import org.apache.hadoop.hive.common.io.CacheTag;
import org.apache.hadoop.hive.common.io.DataCache;
import org.apache.hadoop.hive.common.io.DiskRange;
import org.apache.hadoop.hive.common.io.DiskRangeList;
import org.apache.hadoop.hive.common.io.encoded.MemoryBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the daemon's data cache, which is not published. Like that, it finds only buffers
 * that start inside the range asked for, returns them whole and locked, and hands out buffers that
 * are slices of something larger.
 */
@SuppressWarnings("deprecation") // Its interfaces have deprecated methods that are abstract.
public final class MemoryCache implements DataCache, Allocator {
  /** A largest buffer so small that any chunk takes several. */
  public static final int SMALL_BUFFERS = 4096;

  private final Map<Object, NavigableMap<Long, Buffer>> files = new HashMap<>();
  private final int maxAllocation;
  private long hits;
  private long bytesAskedFor;
  private long bytesHit;
  private long puts;
  private int locks;
  private boolean full;

  /** A buffer, and the number of bytes in it that are cached. */
  static final class Buffer implements MemoryBuffer {
    private final ByteBuffer bytes;
    private int length;

    Buffer(ByteBuffer bytes) {
      this.bytes = bytes;
    }

    @Override
    public ByteBuffer getByteBufferRaw() {
      return bytes;
    }

    @Override
    public ByteBuffer getByteBufferDup() {
      return bytes.duplicate();
    }
  }

  /** Creates an empty cache whose buffers hold at most so many bytes. */
  public MemoryCache(int maxAllocation) {
    this.maxAllocation = maxAllocation;
  }

  public synchronized long hits() {
    return hits;
  }

  /** Returns the bytes that the daemon's hit ratio would count as requested. */
  public synchronized long bytesAskedFor() {
    return bytesAskedFor;
  }

  /** Returns the bytes that it would count as hit. */
  public synchronized long bytesHit() {
    return bytesHit;
  }

  public synchronized long puts() {
    return puts;
  }

  /** Returns the buffers that callers hold, which the daemon could never evict. */
  public synchronized int locks() {
    return locks;
  }

  public synchronized void evict(LongPredicate offsets) {
    files.values().forEach(file -> file.keySet().removeIf(offsets::test));
  }

  public synchronized void refuseAllocations() {
    full = true;
  }

  @Override
  public synchronized DiskRangeList getFileData(
      Object fileKey,
      DiskRangeList range,
      long base,
      DiskRangeListFactory factory,
      BooleanRef gotAll) {
    DiskRangeList head = new DiskRangeList(-1, -1);
    DiskRangeList tail = head;
    long covered = range.getOffset();
    gotAll.value = true;
    bytesAskedFor += range.getLength();
    for (var entry : file(fileKey).subMap(range.getOffset(), range.getEnd()).entrySet()) {
      long start = entry.getKey();
      Validate.validState(start >= covered, "two buffers overlap");
      if (start > covered) {
        tail = tail.insertAfter(new DiskRangeList(covered, start));
        gotAll.value = false;
      }
      covered = start + entry.getValue().length;
      tail = tail.insertAfter(factory.createCacheChunk(entry.getValue(), start, covered));
      hits++;
      bytesHit += Math.min(covered, range.getEnd()) - start;
      locks++;
    }
    if (covered < range.getEnd()) {
      tail.insertAfter(new DiskRangeList(covered, range.getEnd()));
      gotAll.value = false;
    }
    return head.next;
  }

  @Override
  public synchronized long @Nullable [] putFileData(
      Object fileKey, DiskRange[] ranges, MemoryBuffer[] data, long base, @Nullable CacheTag tag) {
    for (int i = 0; i < ranges.length; i++) {
      Buffer buffer = (Buffer) data[i];
      buffer.length = ranges[i].getLength();
      Buffer earlier = file(fileKey).putIfAbsent(ranges[i].getOffset(), buffer);
      if (earlier != null) {
        Validate.validState(buffer.length == earlier.length, "two lengths at one offset");
        data[i] = earlier;
      }
      puts++;
      locks++;
    }
    return null;
  }

  @Override
  public long @Nullable [] putFileData(
      Object fileKey, DiskRange[] ranges, MemoryBuffer[] data, long base) {
    return putFileData(fileKey, ranges, data, base, null);
  }

  private NavigableMap<Long, Buffer> file(Object key) {
    return files.computeIfAbsent(key, absent -> new TreeMap<>());
  }

  @Override
  public synchronized void releaseBuffer(MemoryBuffer buffer) {
    locks--;
  }

  @Override
  public synchronized void reuseBuffer(MemoryBuffer buffer) {
    locks++;
  }

  @Override
  public Allocator getAllocator() {
    return this;
  }

  @Override
  public BufferObjectFactory getDataBufferFactory() {
    return () -> new Buffer(ByteBuffer.allocate(0));
  }

  @Override
  public synchronized void allocateMultiple(
      MemoryBuffer[] buffers, int size, BufferObjectFactory factory) {
    if (full) {
      throw new AllocatorOutOfMemoryException("The cache is full");
    }
    Validate.inclusiveBetween(1, maxAllocation, size);
    for (int i = 0; i < buffers.length; i++) {
      buffers[i] = new Buffer(ByteBuffer.allocate(14 + size).position(7).limit(7 + size));
    }
  }

  @Override
  public void allocateMultiple(MemoryBuffer[] buffers, int size) {
    allocateMultiple(buffers, size, getDataBufferFactory());
  }

  @Override
  public MemoryBuffer createUnallocated() {
    return getDataBufferFactory().create();
  }

  @Override
  public void deallocate(MemoryBuffer buffer) {}

  @Override
  public boolean isDirectAlloc() {
    return false;
  }

  @Override
  public int getMaxAllocation() {
    return maxAllocation;
  }
}
