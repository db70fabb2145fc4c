// SPDX-License-Identifier: Apache-2.0

package org.probedecode.hs2;

import java.io.Serializable;

/**
 * What the server holds at some moment, and what our readers have done in it so far.
 *
 * @param readingThreads those that are in a scan of ours
 * @param runningTasks those that are in a Tez task
 * @param handles open files and sockets
 * @param openTables those among them that are files of a table
 * @param heapBytes after a full collection
 */
record Usage(
    int threads,
    long readingThreads,
    long runningTasks,
    long handles,
    long openTables,
    long heapBytes,
    long rowsRead,
    long rowsDropped)
    implements Serializable {

  /** Returns whether nothing of any query is at work or open. */
  boolean isIdle() {
    return readingThreads + runningTasks + openTables == 0;
  }
}
