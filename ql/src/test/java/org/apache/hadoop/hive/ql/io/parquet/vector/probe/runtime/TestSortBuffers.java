// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.tez.DagUtils;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.tez.common.TezUtils;
import org.apache.tez.dag.api.Edge;
import org.apache.tez.dag.api.ProcessorDescriptor;
import org.apache.tez.dag.api.Vertex;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestSortBuffers {
  @ParameterizedTest
  @CsvSource({
    "1, tez.runtime.io.sort.mb, 100, true",
    "1, tez.runtime.io.sort.mb, 63,",
    "2, tez.runtime.io.sort.mb, 100,",
    "2, hive.tez.container.size, 4096, true",
    "1, probedecode.sort.lazy.enabled, false,",
    "1, " + SortBuffers.LAZY + ", false, false"
  })
  void tellsTezToAllocateInStepsWhereThatIsSafe(int outputs, String key, String value, String told)
      throws IOException {
    HiveConf conf = new HiveConf();
    conf.setVar(HiveConf.ConfVars.HIVE_QUERY_ID, "query");
    conf.set(key, value);
    TezWork dag = new TezWork("dag", conf);
    TezEdgeProperty sorted = new TezEdgeProperty(TezEdgeProperty.EdgeType.SIMPLE_EDGE);
    ReduceWork source = new ReduceWork("source");
    dag.add(source);
    for (int i = 0; i < outputs; i++) {
      ReduceWork target = new ReduceWork("target" + i);
      dag.add(target);
      dag.connect(source, target, sorted);
    }

    SortBuffers.plan(List.of(dag), conf);

    DagUtils tez = DagUtils.getInstance();
    Edge edge =
        tez.createEdge(
            tez.createConfiguration(conf),
            vertex("source"),
            vertex("target0"),
            sorted,
            source,
            dag);
    Configuration output =
        TezUtils.createConfFromUserPayload(edge.getEdgeProperty().getEdgeSource().getUserPayload());
    assertThat(output.get(SortBuffers.LAZY)).isEqualTo(told);
  }

  private static Vertex vertex(String name) {
    return Vertex.create(name, ProcessorDescriptor.create("none"), 1);
  }
}
