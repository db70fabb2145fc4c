// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.VariableSubstitution;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Schema;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;
import org.probedecode.cli.sandbox.Sandbox;
import org.probedecode.cli.sandbox.Secrets;
import org.probedecode.cli.sql.SqlScript;

/** A Hive session. Hive keeps it in thread-locals, so one thread must make every call. */
final class HiveSession {
  private final HiveThreads threads;
  private final @Nullable Sandbox sandbox;
  private final SessionState state;
  private @Nullable Instant stoppedClock;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final ByteArrayOutputStream said = new ByteArrayOutputStream();

  /** The settings that stand in for a hive-site.xml. */
  private final Map<String, String> initial = new HashMap<>();

  HiveSession(
      Path workDir,
      Map<String, String> site,
      Map<String, String> overrides,
      HiveThreads threads,
      @Nullable Sandbox sandbox)
      throws IOException {
    this.threads = threads;
    this.sandbox = sandbox;
    Properties defaults = new Properties();
    try (InputStream in = HiveSession.class.getResourceAsStream("embedded-hive.properties")) {
      defaults.load(in);
    }
    // Hive runs the LIMIT of a fetch task only in what it takes for a HiveServer2.
    HiveConf.setLoadHiveServer2Config(true);
    initial.putAll(sandbox == null ? site : sandbox.settings().admit(site));
    if (sandbox != null) {
      // Nobody expects a cluster's folders to apply here.
      sandbox.settings().takeNotes();
    }
    for (String name : defaults.stringPropertyNames()) {
      initial.put(name, defaults.getProperty(name).replace("@work@", workDir.toString()));
    }
    initial.putAll(sandbox == null ? overrides : sandbox.settings().admit(overrides));
    // HiveConf notes which keys to hide only as it is made.
    String hidden = HiveConf.ConfVars.HIVE_CONF_HIDDEN_LIST.varname;
    Configuration base = new Configuration();
    base.set(hidden, initial.get(hidden));
    HiveConf conf = new HiveConf(base, HiveConf.class);
    initial.forEach(conf::set);
    if (sandbox != null) {
      sandbox.settings().guard(conf);
    }
    // This drops from Hadoop's cache a local file system that was made under other settings.
    FileSystem.getLocal(conf).close();

    state =
        new SessionState(conf, System.getProperty("user.name")) {
          @Override
          public Instant getQueryCurrentTimestamp() {
            return stoppedClock != null ? stoppedClock : super.getQueryCurrentTimestamp();
          }
        };
    state.out = new SessionStream(printed, true, UTF_8.name());
    state.err = new SessionStream(System.err, true, UTF_8.name());
    state.info = new SessionStream(said, true, UTF_8.name());
    state.setIsSilent(true);
    state.getHiveVariables().put("work", workDir.toString());
    SessionState.start(state);
  }

  HiveConf conf() {
    return state.getConf();
  }

  Map<String, String> variables() {
    return state.getHiveVariables();
  }

  QueryResult run(String sql) throws CommandProcessorException, IOException, SQLException {
    QueryResult result;
    try {
      result = measure(sql);
    } catch (CommandProcessorException | IOException | RuntimeException e) {
      failIfRefused(e);
      throw e;
    } finally {
      ShuffleFiles.delete(state);
    }
    // The metastore only logs that it could not delete a table's files.
    failIfRefused(null);
    return result;
  }

  private void failIfRefused(@Nullable Exception cause) throws IOException {
    List<?> refused = sandbox == null ? List.of() : sandbox.takeRefused();
    if (!refused.isEmpty()) {
      throw new IOException(
          "refused to change the files in "
              + refused.get(0)
              + ", outside the work folder; --allow-write PATH would allow it",
          cause);
    }
  }

  private List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    said.toString(UTF_8)
        .lines()
        .filter(line -> line.startsWith("Warning: "))
        .forEach(warnings::add);
    if (sandbox != null) {
      sandbox.settings().takeNotes().forEach(note -> warnings.add("Note: " + note));
      for (Object folder : sandbox.takeRedirected()) {
        warnings.add(
            "Note: " + folder + " is left as it was: changes to it went to the work folder");
      }
    }
    return warnings;
  }

  private QueryResult measure(String sql)
      throws CommandProcessorException, IOException, SQLException {
    // A reader that threw leaves a flag here that makes every later scan return no rows.
    IOContextMap.clear();
    CounterHook.take();
    printed.reset();
    said.reset();
    List<String> rows = new ArrayList<>();
    List<String> types = List.of();
    long cpuBefore = threads.taskCpuNanos();
    threads.takeByVertex();
    long start = System.nanoTime();

    String statement = sql.strip();
    String[] words = statement.split("\\s+");
    CommandProcessor command = CommandProcessorFactory.getForHiveCommand(words, conf());
    if (!words[0].equalsIgnoreCase("set")) {
      requireVariables(statement);
    }
    ScanRecorder scans = ScanRecorder.start();
    try (scans) {
      if (command == null) {
        types = query(statement, rows, scans);
      } else {
        run(command, statement.substring(words[0].length()).strip());
        Secrets.hide(printed.toString(UTF_8)).lines().forEach(rows::add);
      }
    }
    Map<String, Map<String, Long>> counters = CounterHook.take();
    return new QueryResult(
        rows,
        types,
        warnings(),
        counters,
        scans.results(
            counters.getOrDefault(
                HiveConf.getVar(conf(), HiveConf.ConfVars.HIVE_COUNTER_GROUP), Map.of())),
        Duration.ofNanos(threads.taskCpuNanos() - cpuBefore),
        threads.takeByVertex(),
        Duration.ofNanos(System.nanoTime() - start));
  }

  /** Hive leaves an unknown variable in place, and so would compare a column with its name. */
  private void requireVariables(String sql) throws IOException {
    if (sandbox != null && conf().getBoolVar(HiveConf.ConfVars.HIVE_VARIABLE_SUBSTITUTE)) {
      Matcher left =
          SqlScript.VARIABLE.matcher(
              new VariableSubstitution(this::variables).substitute(conf(), sql));
      if (left.find()) {
        throw new IOException(
            left.group() + " is not defined; give it with --hivevar or --hiveconf");
      }
    }
  }

  /** Compiles a statement as EXPLAIN does, and runs nothing. */
  CompiledStatement compile(String sql) throws CommandProcessorException, IOException {
    requireVariables(sql);
    IDriver driver = DriverFactory.newDriver(conf());
    try {
      driver.compileAndRespond("explain " + sql);
      return CompiledStatement.of(
          (ExplainWork) driver.getPlan().getRootTasks().get(0).getWork(), conf());
    } finally {
      driver.close();
      driver.destroy();
    }
  }

  void stopClock() {
    stoppedClock = Instant.now();
  }

  /** Runs a command such as {@code set}. */
  private void run(CommandProcessor command, String arguments) throws CommandProcessorException {
    Set<String> overridden = new HashSet<>(state.getOverriddenConfigurations().keySet());
    Runnable review =
        sandbox == null
            ? () -> {}
            : sandbox.settings().watch(conf(), state.getOverriddenConfigurations());
    try {
      command.run(arguments);
    } finally {
      review.run();
      Secrets.rememberAll(variables());
    }
    // Hive resets a key to its value in hive-site.xml, of which there is none.
    overridden.removeAll(state.getOverriddenConfigurations().keySet());
    overridden.retainAll(initial.keySet());
    overridden.forEach(key -> conf().set(key, initial.get(key)));
  }

  /** Adds the result to {@code rows} and returns the types of its columns. */
  private List<String> query(String sql, List<String> rows, ScanRecorder scans)
      throws CommandProcessorException, IOException {
    Thread sampler = threads.startSampler();
    IDriver driver = DriverFactory.newDriver(conf());
    try {
      driver.compileAndRespond(sql);
      QueryPlan plan = driver.getPlan();
      if (plan.isPrepareQuery() && !plan.isExplain()) {
        // Compiling has saved the plan, which cannot run without its parameters.
        return List.of();
      }
      if (sandbox != null
          && !plan.isExplain()
          && plan.getQueryProperties() != null
          && plan.getQueryProperties().usesScript()) {
        throw new IOException("TRANSFORM is refused: its program could change any file");
      }
      scans.addScansOf(plan);
      boolean fetchOnly = plan.getRootTasks().isEmpty() && plan.getFetchTask() != null;
      long cpuBefore = threads.ownCpuNanos();
      driver.run();
      List<String> batch = new ArrayList<>();
      while (driver.getResults(batch)) {
        rows.addAll(batch);
        batch.clear();
      }
      if (fetchOnly) {
        threads.addTaskCpu(threads.ownCpuNanos() - cpuBefore);
      }
      Schema schema = driver.getSchema();
      return schema == null || schema.getFieldSchemas() == null
          ? List.of()
          : schema.getFieldSchemas().stream().map(FieldSchema::getType).toList();
    } finally {
      sampler.interrupt();
      driver.close();
      driver.destroy();
    }
  }

  void close() throws IOException {
    state.close();
  }
}
