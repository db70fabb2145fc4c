// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code compare} in a JVM of its own, which gets a signal. */
class TestStoppedCompare {
  private static final int ENDED_BY_SIGTERM = 143;

  @Test
  void reportsWhatHasFinished(@TempDir Path folder) throws Exception {
    Path out = folder.resolve("out.txt");
    Path page = folder.resolve("report.html");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "compare",
            "--runs=1",
            "--work=" + folder.resolve("work"),
            "--html=" + page,
            "--execute=select 'early'; select reflect('java.lang.Thread', 'sleep', 60000L)"));
    Process compare = new ProcessBuilder(command).redirectOutput(out.toFile()).start();
    // Whatever hangs, this ends the reading and the waiting.
    compare
        .onExit()
        .orTimeout(2, TimeUnit.MINUTES)
        .exceptionally(late -> compare.destroyForcibly());
    try {
      assertThat(compare.errorReader().lines().filter(line -> line.startsWith("2 of 2")).findAny())
          .isPresent();
      // Process.destroy would also close the pipe.
      compare.toHandle().destroy();
      assertThat(compare.waitFor()).isEqualTo(ENDED_BY_SIGTERM);
    } finally {
      compare.destroyForcibly();
    }
    assertThat(out).content().endsWith("Stopped before the end. So far: 1 equal\n");
    assertThat(page)
        .content()
        .contains("early", "stopped before its end. So far: 1 equal")
        .doesNotContain("reflect");
  }
}
