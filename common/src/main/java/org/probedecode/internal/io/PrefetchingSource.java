// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * A file that can be told which bytes will be read. That changes when and in which requests they
 * are fetched, and never what a read returns or whether it fails. One thread uses it.
 */
public interface PrefetchingSource extends ByteSource {
  /** Why bytes are prefetched. */
  enum Purpose {
    /** Pages of the row group that is being read. */
    CURRENT,
    /** Pages of later row groups, which never hold up other requests. */
    LATER,
    /** Page indexes and Bloom filters. They serve many row groups, and so are dropped by age. */
    INDEXES,
    /** The end of the file, which is held until it is closed. */
    FOOTER
  }

  /** Returns the file behind this one, which has the same name, length and status. */
  ByteSource file();

  @Override
  default String name() {
    return file().name();
  }

  @Override
  default long length() {
    return file().length();
  }

  @Override
  default @Nullable FileStatus status() throws IOException {
    return file().status();
  }

  /** Returns the cost by which to decide what to ask for. */
  RequestCost cost();

  /** Returns the pool whose allowance bounds what is held. */
  BufferPool pool();

  /** Returns how many more bytes may be held. */
  long room();

  /**
   * Plans requests for those bytes of some ranges that are not held, as far as there is room.
   *
   * @param spareBytes the most bytes between the ranges to fetch with them
   */
  void prefetch(List<ByteRange> ranges, Purpose purpose, long spareBytes);

  /** Counts the bytes of a range that are held: in memory, or part of a planned request. */
  long heldIn(ByteRange range);

  /** Returns whether reading a range would add no request. */
  default boolean holds(ByteRange range) {
    return heldIn(range) == range.length();
  }

  /** Returns the end of the request that holds a byte, or {@code offset} if none does. */
  long heldUntil(long offset);

  /** Drops, or cancels, the requests for pages whose ranges are no longer needed. */
  void discard(Predicate<ByteRange> unneeded);

  /** Counts the bytes of a range that have ever been fetched, whether needed or not. */
  long fetchedIn(ByteRange range);
}
