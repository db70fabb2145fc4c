// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.support;

/** The faults of Hive's own code that the plan of a query on Parquet goes round. */
public enum Fault implements Finding {
  CAST_AS_DECIMAL_64(
      "VectorizationContext.checkExprNodeDescForDecimal64",
      "Every cast to a decimal of up to 18 digits is taken for Decimal64, the implicit one in"
          + " `int / 100.0` too. Results are scaled wrongly, are NULL, or fail. Several expressions"
          + " on true Decimal64 columns round or overflow.",
      Remedy.PLAIN_DECIMALS),
  DECIMAL_UNDER_NULL(
      "DecimalCol*DecimalColumn",
      "A comparison of two decimals also reads the slots that are NULL, and fails on what a division"
          + " by zero or an overflow has left there.",
      Remedy.SKIP_NULLS),
  MIXED_TYPES(
      "VectorizationContext",
      "Operands of different types are compared or copied as the vectors hold them, without the"
          + " cast that row mode makes. The result is wrong, or a `ClassCastException`.",
      Remedy.ROW_FUNCTION),
  NULL_IN_DECIMAL_LIST(
      "DecimalColumnInList", "A NULL in the list fails the task.", Remedy.ROW_FUNCTION),
  MODULO_ZERO(
      "PosModLongToLong", "A divisor of zero fails instead of giving NULL.", Remedy.ROW_FUNCTION),
  ROUND_AS_LONG(
      "MathExpr.round, MathExpr.bround",
      "The result goes through a long, so that 1e300 becomes 9.2e18, and NaN becomes 0.",
      Remedy.SKIP_WHOLE_NUMBERS),
  LOGARITHM_DOMAIN(
      "FuncLogWithBase*",
      "A value of zero, or a base of at most one, gives a number or infinity instead of NULL.",
      Remedy.ROW_FUNCTION),
  BLANKS_AROUND_INTEGER(
      "CastStringToLong",
      "Text with a blank before or behind the digits is NULL.",
      Remedy.RETRY_NULLS),
  TEXT_AS_DOUBLE(
      "CastStringToDouble",
      "Some text that is no number is read as far as it is one: `'2020-02-29'` is 2020.0.",
      Remedy.ROW_FUNCTION),
  TIME_PART_OF_TEXT(
      "VectorUDF*String",
      "A field is read from a fixed position, even if that is outside the value or the text is no"
          + " date. Weeks before 1582 are those of another calendar.",
      Remedy.ROW_FUNCTION),
  DAYS_OF_TEXT(
      "VectorUDFDateDiff*, VectorUDFDateAdd*",
      "Text that is no date gives NULL only in a batch that already holds one, or only in the"
          + " batch's first row.",
      Remedy.ROW_FUNCTION),
  TEXT_NOT_IN_FORMAT(
      "CastStringToDateWithFormat, CastStringToTimestampWithFormat",
      "Text that does not fit the format fails instead of giving NULL.",
      Remedy.ROW_FUNCTION),
  TRUNCATED_DATE(
      "TruncDateFrom*",
      "A date's days are taken for milliseconds, and an unknown unit does not give NULL.",
      Remedy.ROW_FUNCTION),
  TRUNCATED_DECIMAL(
      "TruncDecimal*",
      "In a batch with a selection it reads the slots that are NULL, and fails on what lies there.",
      Remedy.ROW_FUNCTION),
  SUBSTRING_BOUNDS(
      "StringSubstrColStart*",
      "A negative or very large length gives bytes from outside the value, or fails.",
      Remedy.ROW_FUNCTION),
  LIKE_PATTERN(
      "FilterStringColLikeStringScalar",
      "In a pattern with `_`, no wildcard matches a line break. A backslash is taken as it stands.",
      Remedy.ROW_FUNCTION),
  EMPTY_REGULAR_EXPRESSION(
      "FilterStringColRegExpStringScalar",
      "An empty expression matches all text, and in row mode none.",
      Remedy.ROW_FUNCTION),
  HASH_OF_INTEGER(
      "MurmurHash*",
      "Every integer and boolean is hashed as a bigint, so the hash is not that of row mode.",
      Remedy.ROW_FUNCTION),
  BYTES_BEHIND_BINARY(
      "VectorUDFAdaptor",
      "The function gets a binary value with the rest of a reused buffer behind it.",
      Remedy.ROW_MODE),
  REPEATING_SUM(
      "VectorUDAFAvgLong, VectorUDAFSumDecimal64",
      "A repeating value is multiplied by the size of the batch, unchecked.",
      Remedy.NOT_REPEATING),
  ANTI_JOIN_NULL_KEY(
      "VectorMapJoinAntiJoinStringOperator",
      "An anti join on one text or binary key loses the rows whose key is NULL.",
      Remedy.MULTI_KEY),
  REPEATING_JOIN_KEY(
      "VectorMapJoinInnerBigOnlyGenerateResultOperator",
      "Where a repeating key has several matches, one batch is sent on several times, and loses rows"
          + " if a later operator narrows it.",
      Remedy.RESTORE_BATCH),
  TOP_N_BELOW_ROLLUP(
      "TopNKeyPushdownProcessor",
      "A Top N Key operator is pushed below ROLLUP, CUBE or GROUPING SETS, where it drops rows that"
          + " a total needs. Row mode is wrong too.",
      Remedy.STOP_PUSHDOWN),
  COMPUTED_PARTITION_KEY(
      "VectorTopNKeyOperator",
      "A computed key of PARTITION BY is never evaluated, so a filter on `rank()` loses rows or fails.",
      Remedy.SHARE_SORT_KEY),
  NESTED_WINDOW_ARGUMENT(
      "VectorPTFOperator",
      "Buffering a partition moves its columns, and only the outermost call in a window function's"
          + " argument follows them. Inner calls and row-mode functions read other columns, or fail.",
      Remedy.ROW_MODE);

  /** What a plan does instead. All but {@link #RESTORE_BATCH} work on a task with the stock jar. */
  public enum Remedy {
    ROW_FUNCTION("the row-mode function runs inside the vectorized vertex"),
    ROW_MODE("the vertex runs in row mode"),
    SKIP_NULLS("the vector code sees only the rows without a NULL"),
    SKIP_WHOLE_NUMBERS("the vector code sees only the numbers that can have a fraction"),
    RETRY_NULLS("the row-mode function runs on the values that the vector code makes NULL"),
    PLAIN_DECIMALS("decimals are computed as bigints where that is exact, and otherwise in full"),
    NOT_REPEATING("the aggregate gets a vector that does not repeat"),
    MULTI_KEY("the join runs as Hive's operator for several keys"),
    RESTORE_BATCH("the join restores the batch each time"),
    STOP_PUSHDOWN("the operator stays above the grouping"),
    SHARE_SORT_KEY(
        "the operator partitions by the sort key that it computes from the same expression");

    private final String description;

    Remedy(String description) {
      this.description = description;
    }

    public String description() {
      return description;
    }
  }

  private final String where;
  private final String description;
  private final Remedy remedy;

  Fault(String where, String description, Remedy remedy) {
    this.where = where;
    this.description = description;
    this.remedy = remedy;
  }

  /** Returns the classes of Hive's that are at fault. */
  public String where() {
    return where;
  }

  @Override
  public String description() {
    return description;
  }

  public Remedy remedy() {
    return remedy;
  }
}
