// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.tpc;

import java.util.List;
import org.probedecode.bench.Positive;
import org.probedecode.bench.data.DataFolder;
import org.probedecode.bench.data.TpcdsGenerator;
import org.probedecode.bench.engine.Dataset;
import org.probedecode.bench.query.Query;
import org.probedecode.bench.query.TpcdsQueries;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code benchmark tpcds}. */
@Command(
    name = "tpcds",
    description = "Runs the 99 TPC-DS queries on stock Hive and on ProbeDecode.")
public final class TpcdsCommand extends SuiteCommand {
  @Option(
      names = "--scale",
      paramLabel = "N",
      converter = Positive.class,
      description = "The scale factor. Default: ${DEFAULT-VALUE}.")
  private int scale = 1;

  @Override
  List<Query> queries(List<String> names) {
    return TpcdsQueries.select(names.isEmpty() ? List.of("1-99") : names);
  }

  @Override
  Dataset dataset(DataFolder data) {
    return new Dataset("tpcds", TpcdsGenerator.tableNames(), name -> data.tpcds(name, scale));
  }
}
