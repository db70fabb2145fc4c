// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Exchanger;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.tez.common.counters.FileSystemCounter;
import org.apache.tez.common.counters.TezCounters;
import org.apache.tez.dag.records.TezTaskAttemptID;
import org.apache.tez.runtime.hook.TezTaskAttemptHook;
import org.apache.tez.runtime.metrics.TaskCounterUpdater;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.probedecode.cli.hive.EmbeddedHive;
import org.probedecode.cli.hive.QueryResult;
import org.probedecode.cli.hive.RemoteFileSystem;
import org.probedecode.cli.hive.TaskCpuHook;
import org.probedecode.cli.lake.ParquetFiles;
import org.probedecode.cli.s3.LoopbackS3.Get;

/** Hive on a table of small files that one task reads, through the real S3A client. */
class TestS3aQueries {
  private static final int FILES = 6;
  private static final int ROWS = 2000;
  private static final int DAMAGED = 3;
  private static final int FIRST_PAGE = 4;
  private static final String GAP = "probedecode.io.merge.gap.bytes";
  private static final String OVERLAP = "probedecode.io.overlap.enabled";
  private static final List<String> KEYS = new ArrayList<>();

  private static LoopbackS3 s3;
  private static EmbeddedHive hive;

  /** Takes each task's counters as Tez does in a container. In local mode it keeps none. */
  public static final class FileSystemCounters implements TezTaskAttemptHook {
    static final AtomicLong BYTES_READ = new AtomicLong();

    private final TezCounters counters = new TezCounters();
    private TaskCounterUpdater updater;

    @Override
    public void start(TezTaskAttemptID id, Configuration conf) {
      updater = new TaskCounterUpdater(counters, conf, "" + ProcessHandle.current().pid());
    }

    @Override
    public void stop() {
      updater.updateCounters();
      BYTES_READ.addAndGet(counters.findCounter("s3a", FileSystemCounter.BYTES_READ).getValue());
    }
  }

  /** A store on which our threads use far more CPU than the rest of a task. */
  public static final class Busy extends FilterFileSystem {
    static final Duration FOR_EACH_STREAM = Duration.ofMillis(300);
    static final AtomicInteger STREAMS = new AtomicInteger();

    public Busy() {
      super(new RemoteFileSystem());
    }

    @Override
    public FutureDataInputStreamBuilder openFile(org.apache.hadoop.fs.Path path)
        throws IOException {
      if (Thread.currentThread().getName().startsWith("probedecode-")) {
        STREAMS.incrementAndGet();
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long end = clock.getCurrentThreadCpuTime() + FOR_EACH_STREAM.toNanos();
        while (clock.getCurrentThreadCpuTime() < end) {
          Thread.onSpinWait();
        }
      }
      return super.openFile(path);
    }
  }

  @BeforeAll
  static void start(@TempDir Path work, @TempDir Path table) throws IOException {
    s3 = new LoopbackS3();
    for (int i = 0; i < FILES; i++) {
      Path file = table.resolve("file" + i);
      ParquetFiles.write(file, "required int32 k;", ROWS, (row, k) -> row.add("k", k));
      KEYS.add("t/" + file.getFileName());
      s3.put(KEYS.get(i), Files.readAllBytes(file));
      s3.put("damaged/file" + i, i == DAMAGED ? new byte[9000] : Files.readAllBytes(file));
    }
    Map<String, String> settings = new HashMap<>(s3.settings());
    settings.put("fs.remote.impl", Busy.class.getName());
    settings.put("fs.remote.impl.disable.cache", "true");
    settings.put(
        "tez.task.attempt.hooks",
        TaskCpuHook.class.getName() + "," + FileSystemCounters.class.getName());
    hive = EmbeddedHive.start(work, settings);
    String create = "create external table %s (k int) stored as parquet location '%s'";
    hive.run(create.formatted("t", s3.uri("t")));
    hive.run(create.formatted("damaged", s3.uri("damaged")));
    hive.run(create.formatted("busy", RemoteFileSystem.pathOf(table)));
    hive.run(create.formatted("on_disk", table.toUri()));
  }

  @AfterAll
  static void stop() {
    hive.close();
    s3.close();
  }

  @BeforeEach
  void forgetRequests() {
    s3.gets().clear();
    s3.heads().clear();
    s3.beforeResponse(get -> {});
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "more"})
  void theNextFilesAreOpenedAheadWithTwoRequestsEach(String fetchConversion) {
    // The second file does not arrive until the third has been asked for.
    AtomicInteger asked = new AtomicInteger();
    CompletableFuture<Boolean> together = new CompletableFuture<>();
    s3.beforeResponse(
        get -> {
          switch (asked.incrementAndGet()) {
            case 2 -> together.completeOnTimeout(false, 20, TimeUnit.SECONDS).join();
            case 3 -> together.complete(true);
            default -> {}
          }
        });
    read("t", Map.of("hive.fetch.task.conversion", fetchConversion));
    assertThat(together).isCompletedWithValue(true);
    assertThat(s3.gets()).extracting(Get::key).containsExactlyInAnyOrderElementsOf(KEYS);
    assertThat(s3.heads()).filteredOn(KEYS::contains).containsExactlyInAnyOrderElementsOf(KEYS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "more"})
  void theNextFilesPagesAreFetchedWithTheLastOfThisOne(String fetchConversion) {
    // A file's pages wait a while for those of another. Only the first should have to give up.
    Exchanger<String> meeting = new Exchanger<>();
    AtomicBoolean met = new AtomicBoolean();
    s3.beforeResponse(
        get -> {
          try {
            if (get.from() == FIRST_PAGE && !met.get()) {
              meeting.exchange(get.key(), 500, TimeUnit.MILLISECONDS);
              met.set(true);
            }
          } catch (InterruptedException | TimeoutException e) {
            // The next file gets another chance.
          }
        });
    read("t", Map.of("hive.fetch.task.conversion", fetchConversion, GAP, "2k"));
    assertThat(met).isTrue();
    assertThat(s3.gets())
        .filteredOn(get -> get.from() == FIRST_PAGE)
        .extracting(Get::key)
        .containsExactlyInAnyOrderElementsOf(KEYS);
  }

  @Test
  void aDamagedFileAheadFailsInItsTurnAndLeavesNoThread() throws InterruptedException {
    Map<String, String> settings = Map.of("hive.fetch.task.conversion", "more", GAP, "2k");
    assertThat(hive.run(query("damaged") + " limit 30", settings).rows()).hasSize(30);
    assertThatThrownBy(() -> hive.run(query("damaged"), settings))
        .hasMessageContaining("damaged/file" + DAMAGED);
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().startsWith("probedecode-")) {
        // An idle one that nobody had closed would stay for five seconds.
        thread.join(2000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }

  /** With a small gap a file does not come whole, and its pages are left to further threads. */
  @ParameterizedTest
  @ValueSource(strings = {"auto", "1k"})
  void tezCountsTheBytesThatOurThreadsRead(String gap) {
    FileSystemCounters.BYTES_READ.set(0);
    read("t", Map.of(GAP, gap));
    assertThat(FileSystemCounters.BYTES_READ)
        .hasPositiveValue()
        .hasValue(s3.gets().stream().mapToLong(get -> get.to() - get.from()).sum());
  }

  @Test
  void taskCpuIncludesOurThreads() {
    // This also loads the classes, which would otherwise take as much CPU as the store.
    read("busy", Map.of(OVERLAP, "false"));
    assertThat(Busy.STREAMS).hasValue(0);
    Duration cpu = read("busy", Map.of()).taskCpu();
    assertThat(Busy.STREAMS).hasValue(FILES - 1);
    // Their clocks are sampled, which may miss the end of each.
    assertThat(cpu).isGreaterThan(Busy.FOR_EACH_STREAM.multipliedBy(FILES - 2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "more"})
  void explainSpeaksOfRequestsOnlyOnAnObjectStore(String fetchConversion) {
    assertThat(requestLines("t", fetchConversion, true))
        .containsExactly("requests: several at once and ahead of need, to s3a");
    assertThat(requestLines("t", fetchConversion, false))
        .containsExactly("requests: one at a time: " + OVERLAP + " is false");
    assertThat(requestLines("on_disk", fetchConversion, true)).isEmpty();
  }

  private static List<String> requestLines(String table, String fetchConversion, boolean overlap) {
    Map<String, String> settings =
        Map.of("hive.fetch.task.conversion", fetchConversion, OVERLAP, "" + overlap);
    return hive.run("explain vectorization detail " + query(table), settings).rows().stream()
        .map(String::strip)
        .filter(line -> line.startsWith("requests:"))
        .toList();
  }

  private static String query(String table) {
    return "select k from " + table + " where k % 100 = 7";
  }

  private static QueryResult read(String table, Map<String, String> settings) {
    QueryResult result = hive.run(query(table), settings);
    assertThat(result.rows()).hasSize(FILES * ROWS / 100);
    return result;
  }
}
