// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TestReadPlan {
  private static final int KB = 1000;
  private static final RequestCost STORE = Storage.objectStore(() -> 0).cost(IoOptions.DEFAULT);
  private static final RequestCost HDFS = Storage.CLUSTER.cost(IoOptions.DEFAULT);

  @Test
  void manyPagesBecomeOneRequestForEachStream() {
    List<ByteRange> requests = plan(pages(100), STORE, Long.MAX_VALUE);

    assertThat(requests).hasSizeBetween(STORE.streams(), 2 * STORE.streams());
    assertThat(requests).allMatch(request -> request.length() < 16_000 * KB);
  }

  @Test
  void aFewPagesWaitSideBySide() {
    assertThat(plan(pages(3), STORE, Long.MAX_VALUE)).isEqualTo(pages(3).toList());
  }

  @Test
  void aFewPagesDoNotQueueBehindALongRange() {
    ByteRanges wanted = pages(7);
    wanted.add(new ByteRange(5600 * KB, 80_000 * KB));
    assertThat(plan(wanted, STORE, Long.MAX_VALUE)).hasSize(STORE.streams());
  }

  @Test
  void onHdfsBytesAreSaved() {
    assertThat(plan(pages(100), HDFS, Long.MAX_VALUE)).isEqualTo(pages(100).toList());
  }

  @Test
  void gapsTakeOnlyTheRoomToSpare() {
    assertThat(plan(pages(100), STORE, 7100 * KB).stream().mapToLong(ByteRange::length).sum())
        .isEqualTo((100 * 100 + 10 * 700) * KB);
  }

  @Test
  void aMergeGapForcesEitherStrategy() {
    assertThat(plan(pages(20), forced(0), Long.MAX_VALUE)).hasSize(20);
    assertThat(plan(pages(20), forced(Integer.MAX_VALUE), Long.MAX_VALUE)).hasSize(1);
  }

  @Test
  void theCostOfAnObjectStoreIsMeasured() {
    assertThat(STORE.farGap()).isEqualTo(2400 * KB);
    assertThat(measured(5e6, 200e6)).isBetween(900 * KB, 1100 * KB);
    assertThat(measured(100e6, 50e6)).isBetween(4500 * KB, 5500 * KB);
    assertThat(measured(0.1e6, 100e6)).isEqualTo(HDFS.farGap());
  }

  @Property(tries = 200, seed = "1")
  void aPlanCoversWhatIsWantedAndNoByteTwice(@ForAll long seed) {
    Random random = new Random(seed);
    BitSet wantedBits = new BitSet();
    ByteRanges wanted = new ByteRanges();
    for (int i = 0; i < 30; i++) {
      int from = random.nextInt(2000);
      int to = from + random.nextInt(60);
      boolean add = random.nextInt(4) > 0;
      wantedBits.set(from, to, add);
      if (add) {
        wanted.add(new ByteRange(from, to));
      } else {
        wanted.remove(new ByteRange(from, to));
      }
    }
    assertThat(wanted.countIn(new ByteRange(500, 1500)))
        .isEqualTo(wantedBits.get(500, 1500).cardinality());
    int read = wantedBits.nextClearBit(random.nextInt(2000));
    int spare = random.nextInt(500);

    ReadPlan plan =
        ReadPlan.of(
            wanted,
            gap -> !gap.contains(new ByteRange(read, read + 1)),
            RequestCost.of(100, 4),
            spare);

    BitSet planned = new BitSet();
    for (ByteRange request : plan.requests()) {
      assertThat(request.from()).isGreaterThanOrEqualTo(planned.length());
      planned.set((int) request.from(), (int) request.to());
    }
    assertThat(planned.get(read)).isFalse();
    assertThat(planned.cardinality()).isLessThanOrEqualTo(wantedBits.cardinality() + spare);
    wantedBits.andNot(planned);
    assertThat(wantedBits.isEmpty()).isTrue();
  }

  /** Returns what a request is held to be worth after 600 of them, short and long. */
  private static int measured(double latencyNanos, double bytesPerSecond) {
    AtomicLong clock = new AtomicLong();
    Storage store = Storage.objectStore(clock::get);
    for (int i = 0; i < 600; i++) {
      long bytes = i % 2 == 0 ? 10 * KB : 8000 * KB;
      long start = store.now();
      clock.addAndGet((long) (latencyNanos + bytes * 1e9 / bytesPerSecond));
      store.record(bytes, start);
    }
    return store.cost(IoOptions.DEFAULT).farGap();
  }

  private static RequestCost forced(int gap) {
    return Storage.objectStore(() -> 0).cost(new IoOptions(1 << 30, gap, Set.of(), null));
  }

  private static ByteRanges pages(int count) {
    ByteRanges pages = new ByteRanges();
    for (long i = 0; i < count; i++) {
      pages.add(new ByteRange(i * 800 * KB, (i * 800 + 100) * KB));
    }
    return pages;
  }

  private static List<ByteRange> plan(ByteRanges wanted, RequestCost cost, long spare) {
    return ReadPlan.of(wanted, gap -> true, cost, spare).requests();
  }
}
