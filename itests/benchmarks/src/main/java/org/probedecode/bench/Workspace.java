// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.probedecode.bench.data.DataFolder;
import org.probedecode.bench.engine.Engines;
import org.probedecode.bench.report.Report;
import org.probedecode.cli.hive.RemoteFileSystem;
import picocli.CommandLine.Option;

/** The options that say where a benchmark's data and results are, and how Hive is set. */
public class Workspace {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      defaultValue = "${env:PROBEDECODE_DATA:-${sys:benchmark.home:-.}/data}",
      description =
          "Cache of generated tables. Default: $PROBEDECODE_DATA, or target/benchmark/data.")
  private Path data = Path.of("data");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      defaultValue = "${sys:benchmark.home:-.}",
      description = "Folder for reports and logs. Default: target/benchmark.")
  private Path output = Path.of(".");

  @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting for every Hive run.")
  private Map<String, String> settings = new HashMap<>();

  @Option(
      names = "--object-store",
      description = "Hive reads the tables from a model of S3A: 30 ms a request, 80 MB/s a stream.")
  private boolean objectStore;

  @Option(names = "--jfr", description = "Profile the measured runs into .jfr files in the output.")
  private boolean jfr;

  private @Nullable Engines engines;

  public DataFolder data() {
    return new DataFolder(data);
  }

  public Map<String, String> settings() {
    Map<String, String> all = new HashMap<>(settings);
    if (objectStore) {
      all.putAll(RemoteFileSystem.withDelays());
    }
    return all;
  }

  public Path output(String name) throws IOException {
    return Files.createDirectories(output.toAbsolutePath().normalize()).resolve(name);
  }

  public Report report(String command) throws IOException {
    return new Report(output(command + ".md"), command);
  }

  public Profiler profiler(String name) throws IOException {
    return new Profiler(jfr ? output(name + ".jfr") : null);
  }

  public Engines engines() throws IOException {
    if (engines == null) {
      engines = new Engines(data(), output("embedded-hive"), settings());
    }
    return engines;
  }
}
