// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.group;

import java.util.Arrays;

/** Distinct tuples of so many longs, numbered from 0 in the order of their arrival. */
final class WordIndex {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final int FIRST_SLOTS = 64;

  /** A table of this length stays in the processor's cache. */
  private static final int CACHED_SLOTS = 1 << 16;

  private final int width;
  private final int[] hashes = new int[Rows.MAX];

  /** The tuples, one after the other. */
  private long[] words = {};

  /**
   * A number plus one in the bits that address the table, and the rest of its hash above them,
   * which spares most visits to {@link #words}. 0 if free. At most half are taken.
   */
  private int[] slots = new int[FIRST_SLOTS];

  private int size;

  @SuppressWarnings("unused") // It keeps the compiler from dropping the loads.
  private long fetched;

  WordIndex(int width) {
    this.width = width;
  }

  /** Returns the length to which an array that is too short grows. */
  static int grown(int needed) {
    return Math.addExact(needed, needed >> 1);
  }

  int size() {
    return size;
  }

  long word(int number, int index) {
    return words[number * width + index];
  }

  long bytes() {
    return (long) words.length * Long.BYTES + (long) slots.length * Integer.BYTES;
  }

  /** Finds the numbers of tuples that lie one after the other, and adds the new ones. */
  void add(long[] tuples, int count, int[] out) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(tuples, i);
    }
    if (slots.length > CACHED_SLOTS) {
      fetch(count);
    }
    for (int i = 0; i < count; i++) {
      out[i] = add(tuples, i, hashes[i]);
    }
  }

  /** Java has no prefetch. But these loads wait for no branch, so their cache misses overlap. */
  private void fetch(int count) {
    int mask = slots.length - 1;
    long sum = 0;
    for (int i = 0; i < count; i++) {
      int entry = slots[hashes[i] & mask];
      int number = ((entry ^ hashes[i]) & ~mask) == 0 ? (entry & mask) - 1 : 0;
      sum += words[Math.max(number, 0) * width];
    }
    fetched = sum;
  }

  private int add(long[] tuples, int index, int hash) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (int entry = slots[slot]; entry != 0; entry = slots[slot]) {
      int number = (entry & mask) - 1;
      if (((entry ^ hash) & ~mask) == 0 && equal(tuples, index, number)) {
        return number;
      }
      slot = (slot + 1) & mask;
    }
    if (words.length == size * width) {
      words = Arrays.copyOf(words, Math.multiplyExact(grown(size + 1), width));
    }
    for (int w = 0; w < width; w++) {
      words[size * width + w] = tuples[index * width + w];
    }
    slots[slot] = (hash & ~mask) | ++size;
    if (2 * size > slots.length) {
      rehash();
    }
    return size - 1;
  }

  private boolean equal(long[] tuples, int index, int number) {
    if (width == 1) {
      return tuples[index] == words[number];
    }
    long difference = 0;
    for (int w = 0; w < width; w++) {
      difference |= tuples[index * width + w] ^ words[number * width + w];
    }
    return difference == 0;
  }

  private int hash(long[] tuples, int index) {
    long hash = mix(tuples[index * width]);
    for (int w = 1; w < width; w++) {
      hash = mix(hash + tuples[index * width + w]);
    }
    return (int) (mix(hash) >>> Integer.SIZE);
  }

  private static long mix(long word) {
    return (word ^ (word >>> Integer.SIZE)) * GOLDEN_RATIO;
  }

  private void rehash() {
    int[] larger = new int[2 * slots.length];
    int mask = larger.length - 1;
    for (int number = 0; number < size; number++) {
      int hash = hash(words, number);
      int slot = hash & mask;
      while (larger[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      larger[slot] = (hash & ~mask) | (number + 1);
    }
    slots = larger;
  }
}
