// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

/**
 * The cost of a request, in the bytes that it is worth.
 *
 * @param nearGap a gap up to this size is always read rather than left to a further request
 * @param farGap the same, where there are more requests than streams to carry them
 * @param streams the number of requests in flight; with 1, the reader's own thread makes them
 */
public record RequestCost(int nearGap, int farGap, int streams) {
  /** Returns the cost where a stream carries so many bytes in the time that a request waits. */
  static RequestCost of(int requestBytes, int streams) {
    // A further request that need not queue adds no wait, while the gap adds bytes and CPU.
    return new RequestCost(requestBytes / streams, requestBytes, streams);
  }

  /** Returns the bytes that all streams carry in the time of one more wait for the file. */
  public long tripBytes() {
    return (long) farGap * streams;
  }

  /**
   * Returns the cost of requests for later row groups. They are many and short, and so spend most
   * of their time waiting for the first byte.
   */
  RequestCost ahead() {
    return overlaps() ? new RequestCost(nearGap, farGap, 2 * streams) : this;
  }

  /** Returns whether requests are made by other threads, while the reader goes on. */
  public boolean overlaps() {
    return streams > 1;
  }
}
