// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.lake;

import java.util.List;
import org.probedecode.bench.engine.Engine;
import org.probedecode.bench.engine.Run;
import org.probedecode.bench.engine.Runner;
import org.probedecode.bench.query.Query;
import picocli.CommandLine.Command;

/** {@code benchmark writes}. */
@Command(name = "writes", description = "Runs INSERT ... SELECT and CREATE TABLE AS SELECT.")
public final class WritesCommand extends LakeSuite {
  static final String QUERIES = "writes.sql";

  private static final String INSERT = "INSERT INTO written";
  private static final String CREATE = "CREATE TABLE written STORED AS PARQUET AS";

  public WritesCommand() {
    super("writes", QUERIES);
  }

  @Override
  List<Engine> defaultEngines() {
    return List.of(Engine.STOCK, Engine.ON);
  }

  /** Only the write is timed. Its answer is a checksum of the table that it leaves. */
  @Override
  Runner runnerOf(Runner plain) {
    return (engine, write) -> {
      plain.run(engine, new Query("drop", "DROP TABLE IF EXISTS written"));
      if (write.sql().startsWith(INSERT)) {
        plain.run(engine, new Query("create", write.sql().replace(INSERT, CREATE) + " LIMIT 0"));
      }
      Run run = plain.run(engine, write);
      Run check =
          plain.run(engine, new Query("check", "SELECT count(*), sum(hash(*)) FROM written"));
      return new Run(check.answer(), run.lap(), run.rowsRead(), run.rowsDropped(), run.bytesRead());
    };
  }
}
