// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.probedecode.cli.hive.MemoryCache;
import org.probedecode.internal.io.ByteSource;
import org.probedecode.internal.io.HadoopSource;
import org.probedecode.internal.io.IoOptions;
import org.probedecode.internal.io.PlannedSource;
import org.probedecode.internal.io.Storage;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.predicate.NumberRange;
import org.probedecode.internal.scan.ParquetScan;
import org.probedecode.internal.scan.ScanOptions;

class TestCachedSource {
  private static final int THREADS = 8;
  private static final int ROWS = 10_000;

  @Test
  void threadsThatShareACacheReadAnyRangeWhileItEvicts(@TempDir java.nio.file.Path dir)
      throws Exception {
    java.nio.file.Path file = dir.resolve("file.parquet");
    // Bloom filters and indexes give it bytes that belong to no chunk.
    ParquetMetadata footer =
        write(file, 2, layout -> layout.withRowGroupSize(40_000L).withBloomFilterNDV("c1", 2000));
    byte[] content = Files.readAllBytes(file);
    MemoryCache cache = new MemoryCache(MemoryCache.SMALL_BUFFERS);
    Configuration conf = new Configuration();

    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      var tasks =
          IntStream.range(0, 10 * THREADS)
              .<Callable<Void>>mapToObj(
                  seed ->
                      () -> {
                        ByteSource raw = HadoopSource.open(new Path(file.toUri()), conf);
                        try (ByteSource source = cached(raw, footer, cache)) {
                          readAtRandom(source, content, cache, new Random(seed));
                        }
                        return null;
                      })
              .toList();
      for (Future<Void> task : pool.invokeAll(tasks)) {
        task.get();
      }
    } finally {
      pool.shutdown();
    }
    assertThat(cache.hits()).isPositive();
    assertThat(cache.locks()).isZero();
  }

  @Test
  void missesArePlannedTogetherAndAWarmScanReadsNothing(@TempDir java.nio.file.Path dir)
      throws IOException {
    java.nio.file.Path file = dir.resolve("wide.parquet");
    ParquetMetadata footer =
        write(
            file,
            30,
            layout ->
                layout
                    .withRowGroupSize(1_200_000L)
                    .withPageRowCountLimit(200)
                    .withDictionaryEncoding(false));
    for (long rows : new long[] {ROWS, 100}) {
      MemoryCache cache = new MemoryCache(MemoryCache.SMALL_BUFFERS);

      Recorded cold = scan(file, footer, rows, cache);
      assertThat(cold.requests).hasValueBetween(1, rows == 100 ? 40 : 12);
      assertThat(cache.bytesHit()).isLessThan(cache.bytesAskedFor() / 100);
      long askedFor = cache.bytesAskedFor();
      long hit = cache.bytesHit();
      assertThat(askedFor).isLessThan(Files.size(file) * 101 / 100);

      assertThat(scan(file, footer, rows, cache).requests).hasValue(0);
      assertThat(cache.bytesHit() - hit).isEqualTo(cache.bytesAskedFor() - askedFor);
      assertThat(cache.locks()).isZero();
    }
  }

  /** A file of an object store that counts its requests. */
  private record Recorded(byte[] content, AtomicInteger requests) implements ByteSource {
    @Override
    public String name() {
      return "recorded";
    }

    @Override
    public long length() {
      return content.length;
    }

    @Override
    public Storage storage() {
      return Storage.objectStore(() -> 0);
    }

    @Override
    public void readFully(long offset, byte[] target, int start, int length) {
      requests.incrementAndGet();
      System.arraycopy(content, (int) offset, target, start, length);
    }

    @Override
    public void close() {}
  }

  /** Reads all columns of the first rows, which the page indexes of the first column point to. */
  private static Recorded scan(
      java.nio.file.Path file, ParquetMetadata footer, long rows, MemoryCache cache)
      throws IOException {
    Recorded store = new Recorded(Files.readAllBytes(file), new AtomicInteger());
    var columns = footer.getFileMetaData().getSchema().getColumns();
    var groups = IntStream.range(0, footer.getBlocks().size()).boxed().toList();
    long found = 0;
    try (ByteSource source = cached(store, footer, cache);
        ParquetScan scan = new ParquetScan(source, footer, groups, columns, ScanOptions.DEFAULT)) {
      scan.setPredicate(new FilePredicate.OnColumn(0, NumberRange.atMost(rows - 1)));
      while (scan.nextRowGroup()) {
        while (scan.nextWindow(1024)) {
          found += scan.selection().count();
          for (int column = 0; column < columns.size(); column++) {
            scan.read(column);
          }
        }
      }
    }
    assertThat(found).isEqualTo(rows);
    return store;
  }

  private static ByteSource cached(ByteSource file, ParquetMetadata footer, MemoryCache cache) {
    IoOptions io = IoOptions.DEFAULT;
    return new CachedSource(new PlannedSource(file, io), footer, LlapCache.of(cache, 1L, null), io);
  }

  private static void readAtRandom(
      ByteSource source, byte[] content, MemoryCache cache, Random random) throws IOException {
    for (int i = 0; i < 50; i++) {
      int offset = random.nextInt(content.length);
      int length = Math.min(content.length - offset, random.nextInt(3 * MemoryCache.SMALL_BUFFERS));
      byte[] expected = new byte[length + 2];
      System.arraycopy(content, offset, expected, 1, length);
      byte[] actual = new byte[length + 2];
      source.readFully(offset, actual, 1, length);
      assertThat(Arrays.mismatch(actual, expected))
          .as("%d bytes at %d", length, offset)
          .isEqualTo(-1);
      if (i % 10 == 0) {
        cache.evict(start -> random.nextInt(4) == 0);
      }
    }
  }

  /** Writes a file whose first column holds the row's number. */
  private static ParquetMetadata write(
      java.nio.file.Path file, int columns, UnaryOperator<ExampleParquetWriter.Builder> layout)
      throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            IntStream.range(0, columns)
                .mapToObj("required int64 c%d;"::formatted)
                .collect(Collectors.joining(" ", "message m {", "}")));
    ParquetWriter<Group> writer =
        layout
            .apply(ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema))
            .build();
    try (writer) {
      Random random = new Random(1);
      for (int row = 0; row < ROWS; row++) {
        Group values = new SimpleGroup(schema);
        for (int column = 0; column < columns; column++) {
          values.add(column, column == 0 ? row : random.nextLong());
        }
        writer.write(values);
      }
    }
    return writer.getFooter();
  }
}
