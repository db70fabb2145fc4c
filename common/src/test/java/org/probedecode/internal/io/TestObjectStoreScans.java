// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.probedecode.internal.io.SampleFile.Request;
import org.probedecode.internal.io.SampleFile.Result;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.predicate.NumberRange;
import org.probedecode.internal.predicate.NumberSet;

/** What scans ask of an object store on which a request is worth as much as 20 pages. */
class TestObjectStoreScans {
  private static final int ROWS = 20_000;
  private static final int COLUMNS = 20;
  private static final int SORTED = 0;
  private static final int SHUFFLED = 1;
  private static final Storage STORE = store();

  private static SampleFile oneGroup;
  private static SampleFile manyGroups;

  @BeforeAll
  static void write(@TempDir Path folder) throws IOException {
    oneGroup = write(folder.resolve("one"), 1 << 30);
    manyGroups = write(folder.resolve("many"), 80_000);
  }

  private static Storage store() {
    AtomicLong clock = new AtomicLong();
    Storage store = Storage.objectStore(clock::get);
    while (store.cost(IoOptions.DEFAULT).farGap() > 160_000) {
      store.record(0, clock.getAndIncrement());
    }
    return store;
  }

  private static SampleFile write(Path path, long rowGroupBytes) throws IOException {
    Random random = new Random(1);
    return SampleFile.write(
        path,
        IntStream.range(0, COLUMNS)
            .mapToObj("required int64 c%d;"::formatted)
            .collect(Collectors.joining()),
        ROWS,
        layout ->
            layout
                .withRowGroupSize(rowGroupBytes)
                .withPageRowCountLimit(1000)
                .withDictionaryEncoding(false)
                .withDictionaryEncoding("c2", true),
        (group, row) -> {
          group.add(SORTED, (long) row);
          group.add(SHUFFLED, shuffled(row));
          for (int column = 2; column < COLUMNS; column++) {
            group.add(column, column == 2 ? random.nextLong(900) : random.nextLong());
          }
        });
  }

  private static long shuffled(int row) {
    return row * 7919L % ROWS;
  }

  @Test
  void scatteredSurvivorsOfAWideTableTakeAFewRequests() throws IOException {
    FilePredicate four =
        new FilePredicate.OnColumn(
            SHUFFLED,
            NumberSet.of(shuffled(5000), shuffled(9500), shuffled(13_000), shuffled(19_000)));

    Result streamed = oneGroup.scan(four, IoOptions.DEFAULT, STORE);
    Result picked = oneGroup.scan(four, options(1 << 30, 0), STORE);

    assertThat(streamed.rows()).hasSize(4).isEqualTo(picked.rows());
    assertThat(streamed.requests()).hasSizeLessThan(COLUMNS * 2 / 3);
    assertThat(picked.requests()).hasSizeGreaterThan(4 * (COLUMNS - 2));
    assertThat(picked.metrics().bytesRead()).isLessThan(streamed.metrics().bytesRead() / 2);
  }

  @Test
  void smallRowGroupsAreFetchedManyAtATime() throws IOException {
    int groups = manyGroups.footer().getBlocks().size();
    for (FilePredicate condition : List.of(FilePredicate.ALWAYS, below(SHUFFLED, ROWS / 50))) {
      Result result = manyGroups.scan(condition, IoOptions.DEFAULT, STORE);

      assertThat(result.requests()).hasSizeBetween(2, groups / 3);
    }
  }

  @Test
  void dictionariesThatRuleOutEachRowGroupAreFetchedAhead(@TempDir Path folder) throws IOException {
    SampleFile file =
        SampleFile.write(
            folder.resolve("even"),
            "required int64 k; required int64 v;",
            ROWS,
            layout -> layout.withRowGroupSize(16_000L),
            (group, row) -> group.append("k", row % 5 * 2L).append("v", shuffled(row)));
    Result result =
        file.scan(new FilePredicate.OnColumn(0, NumberSet.of(3)), IoOptions.DEFAULT, STORE);
    assertThat(result.visited()).isZero();
    assertThat(result.requests()).hasSizeBetween(1, file.footer().getBlocks().size() / 3);
  }

  @Test
  void rowGroupsThatStatisticsRuleOutAreNotFetchedAhead() throws IOException {
    Result result = manyGroups.scan(below(SORTED, ROWS / 10), IoOptions.DEFAULT, STORE);

    assertThat(result.rows()).hasSize(ROWS / 10);
    assertThat(result.bytesIn(0, Long.MAX_VALUE)).isLessThan(Files.size(manyGroups.path()) / 6);
  }

  @Test
  void anyBudgetAndGapGiveTheSameRowsAndFetchNoByteTwice() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      SampleFile file = random.nextBoolean() ? oneGroup : manyGroups;
      int bound = 1 << random.nextInt(12);
      FilePredicate condition = below(random.nextInt(3), bound);
      int gap = List.of(IoOptions.BY_COST, 0, 20_000, Integer.MAX_VALUE).get(random.nextInt(4));
      IoOptions io = options(100_000L << random.nextInt(9), gap);
      Storage storage = random.nextInt(4) == 0 ? Storage.CLUSTER : STORE;

      Result result = file.scan(condition, io, storage);

      assertThat(result.rows())
          .isNotEmpty()
          .isEqualTo(file.scan(condition, IoOptions.DEFAULT, Storage.LOCAL).rows());
      ByteRanges fetched = new ByteRanges();
      for (Request request : result.requests()) {
        ByteRange range = new ByteRange(request.from(), request.to());
        assertThat(fetched.countIn(range)).as("round %d, %s, %s", round, io, range).isZero();
        assertThat(range.length()).isLessThanOrEqualTo(io.bufferBytes());
        fetched.add(range);
      }
    }
  }

  private static FilePredicate below(int column, long bound) {
    return new FilePredicate.OnColumn(column, NumberRange.atMost(bound - 1));
  }

  private static IoOptions options(long bufferBytes, int mergeGap) {
    return new IoOptions(bufferBytes, mergeGap, IoOptions.DEFAULT.metadata(), null);
  }
}
