// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.prune;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.adapt.Backoff;
import org.probedecode.internal.decode.DecodeException;
import org.probedecode.internal.evidence.Evidence;
import org.probedecode.internal.evidence.FileEvidence;
import org.probedecode.internal.index.SkippingIndex;
import org.probedecode.internal.io.ByteRange;
import org.probedecode.internal.io.ByteSource;
import org.probedecode.internal.io.IoOptions;
import org.probedecode.internal.io.IoOptions.Metadata;
import org.probedecode.internal.io.RowGroupLoader;
import org.probedecode.internal.page.PageCursor;
import org.probedecode.internal.page.ParquetReadException;
import org.probedecode.internal.predicate.ColumnPredicates;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.value.RowRanges;

/**
 * Finds the rows of a row group that are worth visiting, from the cheapest evidence to the dearest.
 * Evidence that costs a request is sought only where it can pay, and less often while it does not.
 */
public final class RowGroupPruner {
  /** parquet-java's rows in a page, for chunks that do not say how many pages they have. */
  private static final int PAGE_ROWS = 20_000;

  /** In row groups. The first failure is free: the group that holds a wanted value always fails. */
  private static final int LONGEST_PAUSE = 16;

  private final String file;
  private final BloomFilters filters;
  private final FileEvidence evidence;
  private final PageCursor[] cursors;
  private final RowGroupLoader loader;
  private final IoOptions options;
  private final @Nullable SkippingIndex sidecar;
  private final CandidateRows pruning;
  private final ChunkStatistics[] statistics;
  private final Backoff loneDictionaries = new Backoff(0, LONGEST_PAUSE);
  private final Backoff pageIndexes = new Backoff(0, LONGEST_PAUSE);
  private final Backoff bloomFilters = new Backoff(0, LONGEST_PAUSE);
  private long rowCount;
  private List<BlockMetaData> upcoming = List.of();

  /** Prepares to prune a file. */
  public RowGroupPruner(
      ByteSource source,
      PageCursor[] cursors,
      RowGroupLoader loader,
      IoOptions options,
      @Nullable SkippingIndex sidecar,
      FilePredicate condition) {
    this.file = source.name();
    this.evidence = loader.evidence();
    this.filters = new BloomFilters(loader, options);
    this.cursors = cursors;
    this.loader = loader;
    this.options = options;
    this.sidecar = sidecar;
    this.pruning =
        new CandidateRows(
            condition, column -> cursors[column].column().getMaxRepetitionLevel() == 0);
    this.statistics = new ChunkStatistics[cursors.length];
  }

  /**
   * Prunes the row group on which the cursors stand, and tells the loader what is left.
   *
   * @param within the rows to choose from
   * @param later the row groups that the scan will come to after it
   */
  public RowRanges prune(long rows, RowRanges within, List<BlockMetaData> later)
      throws IOException {
    upcoming = later;
    rowCount = rows;
    pruning.start(within);
    for (ColumnPredicates tests : pruning.openTests()) {
      statistics[tests.column()] =
          new ChunkStatistics(
              cursors[tests.column()].column(),
              chunk(tests),
              evidence,
              options.uses(Metadata.STATISTICS));
    }
    if (options.uses(Metadata.STATISTICS)) {
      narrow(tests -> verdict(statistics[tests.column()].mayMatchOnStock(tests)));
    }
    if (sidecar != null) {
      narrow(
          tests -> {
            PageCursor pages = cursors[tests.column()];
            return sidecar.rowsThatMayPass(pages.chunk().rowGroup(), pages.column(), tests);
          });
    }
    if (loader.isWorthPruning()) {
      byLoneDictionaries();
      byPageIndexes();
      byBloomFilters();
    }
    loader.visit(pruning.rows());
    // These come with the first pages, which are needed anyway.
    narrow(tests -> hasTellingDictionary(tests) ? byDictionary(tests) : null);
    return confirmed(pruning.rows(), within);
  }

  /** Guesses from a later row group's statistics whether it will be read. Counts nothing. */
  public boolean mayMatch(List<ColumnChunkMetaData> chunks) {
    return !options.uses(Metadata.STATISTICS)
        || pruning.mayPass(
            tests ->
                new ChunkStatistics(
                        cursors[tests.column()].column(),
                        chunks.get(tests.column()),
                        evidence.muted(),
                        true)
                    .mayMatch(tests));
  }

  /** Takes pruning back if the pages that it has kept are not what the offset index says. */
  private RowRanges confirmed(RowRanges left, RowRanges all) throws IOException {
    for (int i = 0; i < cursors.length && !left.isEmpty(); i++) {
      try {
        if (!cursors[i].confirmKeptPages(left.from(0))) {
          loader.visit(all);
          Arrays.stream(cursors).forEach(PageCursor::forgetKeptPages);
          return all;
        }
      } catch (IOException e) {
        throw ParquetReadException.of(file, cursors[i], e);
      }
    }
    return left;
  }

  /** Fetches a dictionary ahead of its pages if so few values pass that it may well lack all. */
  private void byLoneDictionaries() throws IOException {
    List<Integer> columns = new ArrayList<>();
    for (ColumnPredicates tests : pruning.openTests()) {
      if (hasTellingDictionary(tests)
          && loader.isWorthReading(ByteRange.of(chunk(tests)), chunk(tests).getTotalSize())
          && tests.fewCandidates() != null
          && mayMissPages(tests)) {
        columns.add(tests.column());
      }
    }
    attempt(
        loneDictionaries,
        columns,
        tests -> hasTellingDictionary(tests) ? byDictionary(tests) : null);
  }

  private void byPageIndexes() throws IOException {
    List<Integer> columns = new ArrayList<>();
    List<ColumnChunkMetaData> chunks = new ArrayList<>();
    for (ColumnPredicates tests : pruning.openTests()) {
      ColumnChunkMetaData chunk = chunk(tests);
      if (options.uses(Metadata.PAGE_INDEXES)
          && options.uses(Metadata.STATISTICS)
          && chunk.getColumnIndexReference() != null
          && chunk.getOffsetIndexReference() != null
          && loader.isWorthReading(ByteRange.of(chunk.getColumnIndexReference()), loader.size())
          && cursors[tests.column()].chunk().input().knownPageCount() != 1
          && mayMissPages(tests)
          && evidence.admits(Evidence.COLUMN_INDEX, chunk)
          && evidence.admits(Evidence.OFFSET_INDEX, chunk)) {
        columns.add(tests.column());
        chunks.add(chunk);
      }
    }
    attempt(
        pageIndexes,
        columns,
        tests -> {
          loader.prefetchPageIndexes(chunks);
          return unlessFaulty(Evidence.COLUMN_INDEX, tests, this::byColumnIndex);
        });
  }

  private @Nullable RowRanges byColumnIndex(ColumnPredicates tests) throws IOException {
    OffsetIndex pages = loader.offsetIndex(tests.column());
    if (pages == null) {
      return null;
    }
    PageCursor cursor = cursors[tests.column()];
    RowRanges kept =
        new PageStatistics(
                cursor.column(),
                loader.indexes().columnIndex(chunk(tests), pages.getPageCount()),
                pages,
                rowCount,
                evidence.verdict(Evidence.NULL_COUNTS, chunk(tests)).isBelieved())
            .rowsThatMayPass(tests, statistics[tests.column()]);
    if (kept.rowCount() < rowCount) {
      cursor.relyOn(pages, kept);
    }
    return kept;
  }

  private void byBloomFilters() throws IOException {
    // One request may bring the filters of all row groups.
    long atStake = loader.size() * (1 + upcoming.size());
    List<Integer> columns = new ArrayList<>();
    for (ColumnPredicates tests : pruning.openTests()) {
      if (options.uses(Metadata.BLOOM_FILTERS)
          && chunk(tests).getBloomFilterOffset() > 0
          && loader.isWorthReading(BloomFilters.place(chunk(tests)), atStake)
          && !hasTellingDictionary(tests)
          && tests.fewCandidates() != null
          && evidence.admits(Evidence.BLOOM_FILTER, chunk(tests))) {
        columns.add(tests.column());
      }
    }
    attempt(
        bloomFilters,
        columns,
        tests -> unlessFaulty(Evidence.BLOOM_FILTER, tests, this::byBloomFilter));
  }

  private @Nullable RowRanges byBloomFilter(ColumnPredicates tests) throws IOException {
    if (statistics[tests.column()].mayMatchNull(tests)) {
      return null;
    }
    // A filter larger than the key pages that are left is dearer than testing those.
    double keyBytes = (double) chunk(tests).getTotalSize() * pruning.rows().rowCount() / rowCount;
    return verdict(filters.mayMatch(cursors[tests.column()], tests, (long) keyBytes, upcoming));
  }

  private @Nullable RowRanges byDictionary(ColumnPredicates tests) throws IOException {
    PageCursor pages = cursors[tests.column()];
    // If it is the dictionary that is damaged, the first page that needs it fails.
    return unlessFaulty(
        Evidence.ENCODINGS, tests, same -> verdict(same.passesAny(pages.dictionary().entries())));
  }

  private @Nullable RowRanges unlessFaulty(
      Evidence kind, ColumnPredicates tests, CandidateRows.Evidence step) throws IOException {
    try {
      return step.rowsThatMayPass(tests);
    } catch (DecodeException e) {
      evidence.reject(kind, chunk(tests), e.getMessage());
      return null;
    }
  }

  /** Returns whether every row that could pass has its value in the chunk's dictionary. */
  private boolean hasTellingDictionary(ColumnPredicates tests) {
    return options.uses(Metadata.DICTIONARIES)
        && !statistics[tests.column()].mayMatchNull(tests)
        && hasOnlyDictionaryPages(chunk(tests))
        && evidence.admits(Evidence.ENCODINGS, chunk(tests));
  }

  /** Returns whether the footer says that every page of a chunk uses its dictionary. */
  @SuppressWarnings("deprecation") // Old files name the old encodings.
  public static boolean hasOnlyDictionaryPages(ColumnChunkMetaData chunk) {
    EncodingStats stats = chunk.getEncodingStats();
    if (stats != null) {
      return stats.hasDictionaryPages()
          && stats.hasDictionaryEncodedPages()
          && !stats.hasNonDictionaryEncodedPages();
    }
    // Beside RLE_DICTIONARY, PLAIN may mean the dictionary's page or a fallback: no telling.
    Set<Encoding> encodings = chunk.getEncodings();
    return encodings.contains(Encoding.PLAIN_DICTIONARY)
        && EnumSet.of(Encoding.PLAIN_DICTIONARY, Encoding.RLE, Encoding.BIT_PACKED)
            .containsAll(encodings);
  }

  private boolean mayMissPages(ColumnPredicates tests) {
    int known = cursors[tests.column()].chunk().input().knownPageCount();
    return statistics[tests.column()].mayMissPages(tests, known > 0 ? known : rowCount / PAGE_ROWS);
  }

  private void attempt(Backoff backoff, List<Integer> columns, CandidateRows.Evidence step)
      throws IOException {
    if (!columns.isEmpty() && backoff.isDue()) {
      backoff.record(
          narrow(tests -> columns.contains(tests.column()) ? step.rowsThatMayPass(tests) : null));
    }
  }

  private boolean narrow(CandidateRows.Evidence step) throws IOException {
    return pruning.narrow(
        tests -> {
          try {
            return step.rowsThatMayPass(tests);
          } catch (DecodeException | IOException e) {
            throw ParquetReadException.of(file, cursors[tests.column()], e);
          }
        });
  }

  private ColumnChunkMetaData chunk(ColumnPredicates tests) {
    return cursors[tests.column()].chunk().metadata();
  }

  private static @Nullable RowRanges verdict(boolean mayMatch) {
    return mayMatch ? null : RowRanges.NONE;
  }
}
