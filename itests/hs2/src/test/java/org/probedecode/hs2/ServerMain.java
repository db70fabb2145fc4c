// SPDX-License-Identifier: Apache-2.0

package org.probedecode.hs2;

import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.tez.TezProcessor;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime.ScanListener;
import org.probedecode.internal.scan.ParquetScan;

/** Runs HiveServer2 until its input ends, and answers each byte of that with the {@link Usage}. */
final class ServerMain {
  private static final AtomicLong ROWS_READ = new AtomicLong();
  private static final AtomicLong ROWS_DROPPED = new AtomicLong();

  private ServerMain() {}

  public static void main(String[] args) {
    try {
      serve(args);
    } catch (IOException | ReflectiveOperationException e) {
      e.printStackTrace(System.err);
    } finally {
      // The server's threads are no daemons.
      Runtime.getRuntime().halt(0);
    }
  }

  private static void serve(String[] args) throws IOException, ReflectiveOperationException {
    ObjectOutputStream answers = new ObjectOutputStream(System.out);
    answers.flush();
    System.setOut(System.err);
    ScanListener.REGISTERED.add(
        (scan, table, split) -> {
          ROWS_READ.addAndGet(split.rowsRead());
          ROWS_DROPPED.addAndGet(split.rowsDropped());
        });
    Class.forName("org.apache.hive.service.server.HiveServer2")
        .getMethod("main", String[].class)
        .invoke(null, (Object) args);
    while (System.in.read() >= 0) {
      answers.writeObject(usage());
      answers.reset();
      answers.flush();
    }
  }

  private static Usage usage() throws IOException {
    System.gc();
    Collection<StackTraceElement[]> stacks = Thread.getAllStackTraces().values();
    List<String> handles = handles();
    return new Usage(
        stacks.size(),
        threadsIn(ParquetScan.class, stacks),
        threadsIn(TezProcessor.class, stacks),
        handles.size(),
        handles.stream().filter(file -> file.contains("/warehouse/")).count(),
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
        ROWS_READ.get(),
        ROWS_DROPPED.get());
  }

  private static long threadsIn(Class<?> code, Collection<StackTraceElement[]> stacks) {
    return stacks.stream()
        .filter(stack -> Stream.of(stack).anyMatch(at -> at.getClassName().equals(code.getName())))
        .count();
  }

  private static List<String> handles() throws IOException {
    List<String> targets = new ArrayList<>();
    for (File handle : Objects.requireNonNull(new File("/proc/self/fd").listFiles())) {
      targets.add(handle.getCanonicalPath());
    }
    return targets;
  }
}
