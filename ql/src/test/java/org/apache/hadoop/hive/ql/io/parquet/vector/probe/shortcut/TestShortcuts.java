// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.CastStringToDate;
import org.apache.hadoop.hive.ql.exec.vector.expressions.CastStringToTimestamp;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFAdaptor;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFArgDesc;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.QueryMark;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.util.DateTimeMath;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each shortcut against Hive's own code, on ordinary values and on ones with a character changed.
 */
class TestShortcuts {
  private static final int ROWS = VectorizedRowBatch.DEFAULT_SIZE;
  private static final int OUTPUT = 3;
  private static final ExprNodeDesc TEXT = column(TypeInfoFactory.stringTypeInfo, 0);
  private static final ExprNodeDesc OTHER = column(TypeInfoFactory.stringTypeInfo, 1);
  private static final ExprNodeDesc DAY = column(TypeInfoFactory.dateTypeInfo, 2);
  private static final String STRAY = "0123456789 -+.:TZe_%\n\u00e9\ud83d\ude00";

  private final Random random = new Random(1);
  private final Configuration on = new Configuration(false);

  TestShortcuts() {
    HiveConf.setVar(on, HiveConf.ConfVars.HIVE_QUERY_ID, "query");
    QueryMark.READS_PARQUET.set(on);
  }

  @ParameterizedTest
  @ValueSource(strings = {"year", "month", "day", "hour", "minute", "second"})
  void takesAFieldOfText(String function) throws HiveException {
    check(this::time, function, TEXT);
  }

  @Test
  void readsATimestamp() throws HiveException {
    VectorizedRowBatch batch = batchOf(this::time, TypeInfoFactory.timestampTypeInfo);
    check(
        new CastStringToTimestamp(0, OUTPUT),
        batch,
        row ->
            TextAsTime.setTimestamp(
                (BytesColumnVector) batch.cols[0],
                (TimestampColumnVector) batch.cols[OUTPUT],
                row));
  }

  @Test
  void readsADate() throws HiveException {
    VectorizedRowBatch batch = batchOf(this::time, TypeInfoFactory.dateTypeInfo);
    check(
        new CastStringToDate(0, OUTPUT),
        batch,
        row ->
            TextAsTime.setDate(
                (BytesColumnVector) batch.cols[0], (LongColumnVector) batch.cols[OUTPUT], row));
  }

  @Test
  void subtractsDays() throws HiveException {
    check(this::time, "datediff", TEXT, OTHER);
    check(this::time, "datediff", TEXT, DAY);
    check(this::time, "datediff", DAY, TEXT);
  }

  @Test
  void readsADouble() throws HiveException {
    check(
        () ->
            BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(16))
                .toPlainString(),
        "double",
        TEXT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"_", "a_", "%_", "_%", "a_%b", "%a_b%", "%%_a%a_", "__%ab%b", "a%_%a"})
  void matchesLike(String pattern) throws HiveException {
    check(this::word, "like", TEXT, new ExprNodeConstantDesc(pattern));
  }

  @ParameterizedTest
  @ValueSource(strings = {"(a+)", "^a(.)", "(a)|b", "b(.*)$", "()"})
  void extractsAGroup(String regex) throws HiveException {
    check(this::word, "regexp_extract", TEXT, new ExprNodeConstantDesc(regex));
    check(
        this::word,
        "regexp_extract",
        TEXT,
        new ExprNodeConstantDesc(regex),
        new ExprNodeConstantDesc(0));
  }

  @Test
  void findsTheFieldsOfACalendar() {
    Calendar calendar = DateTimeMath.getProlepticGregorianCalendarUTC();
    for (int field :
        List.of(
            Calendar.YEAR,
            Calendar.MONTH,
            Calendar.DAY_OF_MONTH,
            Calendar.HOUR_OF_DAY,
            Calendar.MINUTE,
            Calendar.SECOND)) {
      for (int i = 0; i < ROWS; i++) {
        long millis = random.nextLong() >>> (1 + random.nextInt(40));
        calendar.setTimeInMillis(millis);
        assertThat(TimeField.of(field, on).asInCalendar(millis)).isEqualTo(calendar.get(field));
      }
    }
    assertThat(TimeField.of(Calendar.WEEK_OF_YEAR, on)).isNull();
  }

  @Test
  void noneIsTakenWhenSwitchedOffOrWithoutParquet() {
    assertThat(TimeField.of(Calendar.YEAR, new Configuration(false))).isNull();
    on.set(Setting.SHORTCUTS.key(), "false");
    assertThat(TimeField.of(Calendar.YEAR, on)).isNull();
  }

  private String time() {
    return LocalDateTime.ofEpochSecond(
            random.nextLong(-1L << 30, 1L << 33), random.nextInt(1_000_000_000), ZoneOffset.UTC)
        .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSSSSS"))
        .replace(' ', random.nextBoolean() ? ' ' : 'T')
        .substring(0, List.of(10, 19, 21, 23, 29).get(random.nextInt(5)));
  }

  private String word() {
    return Integer.toBinaryString(random.nextInt(128))
        .substring(1)
        .replace('0', 'a')
        .replace('1', 'b');
  }

  private void check(Supplier<String> values, String function, ExprNodeDesc... arguments)
      throws HiveException {
    ExprNodeGenericFuncDesc call =
        ExprNodeGenericFuncDesc.newInstance(
            FunctionRegistry.getFunctionInfo(function).getGenericUDF(), List.of(arguments));
    VectorUDFArgDesc[] places =
        Stream.of(arguments).map(TestShortcuts::placeOf).toArray(VectorUDFArgDesc[]::new);
    VectorUDFAdaptor adaptor = new VectorUDFAdaptor(call, OUTPUT, call.getTypeString(), places);
    for (int round = 0; round < 4; round++) {
      VectorizedRowBatch batch = batchOf(values, call.getTypeInfo());
      Shortcut shortcut = Shortcuts.of(call, places, OUTPUT, on);
      check(adaptor, batch, row -> shortcut.set(batch, row));
    }
  }

  private void check(VectorExpression call, VectorizedRowBatch batch, IntPredicate takesRow)
      throws HiveException {
    List<String> expected = results(call, batch, new Configuration(false));
    assertThat(results(call, batch, on)).isEqualTo(expected);
    assertThat(IntStream.range(0, ROWS).filter(takesRow).count()).isGreaterThan(ROWS / 4);
  }

  /** Each result stands beside its inputs, for the message. */
  private static List<String> results(
      VectorExpression call, VectorizedRowBatch batch, Configuration conf) throws HiveException {
    batch.cols[OUTPUT].reset();
    call.transientInit(conf);
    call.evaluate(batch);
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      StringBuilder line = new StringBuilder();
      for (ColumnVector vector : batch.cols) {
        vector.stringifyValue(line.append(' '), row);
        if (vector instanceof TimestampColumnVector times && !times.isNull[row]) {
          line.append(' ').append(times.time[row]);
        }
      }
      rows.add(line.toString());
    }
    return rows;
  }

  private VectorizedRowBatch batchOf(Supplier<String> values, TypeInfo result) {
    VectorizedRowBatch batch = new VectorizedRowBatch(OUTPUT + 1);
    LongColumnVector days = new LongColumnVector();
    Arrays.setAll(days.vector, row -> random.nextInt(-5000, 50_000));
    batch.cols =
        new ColumnVector[] {
          texts(values), texts(values), days, VectorizedBatchUtil.createColumnVector(result)
        };
    return batch;
  }

  private BytesColumnVector texts(Supplier<String> values) {
    BytesColumnVector vector = new BytesColumnVector();
    vector.noNulls = false;
    for (int row = 0; row < ROWS; row++) {
      StringBuilder value = new StringBuilder(values.get());
      if (random.nextInt(3) == 0) {
        int at = random.nextInt(value.length() + 1);
        value.replace(
            at, at + random.nextInt(2), "" + STRAY.charAt(random.nextInt(STRAY.length())));
      }
      byte[] bytes = ("9" + value + "9").getBytes(StandardCharsets.UTF_8);
      vector.setRef(row, bytes, 1, bytes.length - 2);
      vector.isNull[row] = random.nextInt(20) == 0;
    }
    return vector;
  }

  private static ExprNodeDesc column(TypeInfo type, int place) {
    return new ExprNodeColumnDesc(type, Integer.toString(place), "t", false);
  }

  private static VectorUDFArgDesc placeOf(ExprNodeDesc argument) {
    VectorUDFArgDesc place = new VectorUDFArgDesc();
    if (argument instanceof ExprNodeColumnDesc column) {
      place.setVariable(Integer.parseInt(column.getColumn()));
    } else {
      place.setConstant((ExprNodeConstantDesc) argument);
    }
    return place;
  }
}
