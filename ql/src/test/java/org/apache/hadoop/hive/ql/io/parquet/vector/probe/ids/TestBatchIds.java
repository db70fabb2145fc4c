// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which vectors get their values before an operator that knows nothing of ids. */
class TestBatchIds {
  private final CompilationOpContext context = new CompilationOpContext();
  private final List<Integer> filled = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 0 1 2"})
  void fillsOnlyWhatCanBeRead(int branches, String expected) throws HiveException {
    TableScanOperator scan = new TableScanOperator(context);
    scan.setConf(new TableScanDesc());
    for (int i = 0; i < branches; i++) {
      scan.getChildOperators().add(new Sink());
    }
    BatchIds.start(scan, ProbeDecodeSettings.of(new Configuration(false)));
    VectorizedRowBatch batch = new VectorizedRowBatch(3);
    for (int column = 0; column < batch.numCols; column++) {
      batch.cols[column] = new LongColumnVector();
      BatchIds.of(scan)
          .attach(
              new ColumnIds(), batch, batch.cols[column], new int[batch.size], new Noting(column));
    }
    batch.projectedColumns = new int[] {1};
    batch.projectionSize = 1;

    BatchIds.process(scan.getChildOperators().get(0), batch, 0);

    assertThat(filled).map(String::valueOf).containsExactly(expected.split(" "));
    assertThat(batch.cols).allMatch(vector -> BatchIds.of(scan).idsOf(vector) == null);
  }

  @SuppressWarnings("serial")
  private final class Sink extends ForwardOperator {
    Sink() {
      super(context);
    }

    @Override
    public void process(Object batch, int tag) {}
  }

  private final class Noting implements Entries {
    private final int column;

    Noting(int column) {
      this.column = column;
    }

    @Override
    public int size() {
      return 1;
    }

    @Override
    public void write(int[] ids, int[] slots, int count, ColumnVector target) {
      filled.add(column);
    }
  }
}
