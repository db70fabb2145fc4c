// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import java.time.LocalDate;
import java.util.Calendar;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.udf.UDFDayOfMonth;
import org.apache.hadoop.hive.ql.udf.UDFHour;
import org.apache.hadoop.hive.ql.udf.UDFMinute;
import org.apache.hadoop.hive.ql.udf.UDFMonth;
import org.apache.hadoop.hive.ql.udf.UDFSecond;
import org.apache.hadoop.hive.ql.udf.UDFYear;
import org.jspecify.annotations.Nullable;

/** A field of a time, found by arithmetic where Hive asks a {@link Calendar}. */
public enum TimeField {
  YEAR(UDFYear.class, Calendar.YEAR),
  MONTH(UDFMonth.class, Calendar.MONTH),
  DAY(UDFDayOfMonth.class, Calendar.DAY_OF_MONTH),
  HOUR(UDFHour.class, Calendar.HOUR_OF_DAY),
  MINUTE(UDFMinute.class, Calendar.MINUTE),
  SECOND(UDFSecond.class, Calendar.SECOND);

  final Class<?> function;
  private final int calendarField;

  TimeField(Class<?> function, int calendarField) {
    this.function = function;
    this.calendarField = calendarField;
  }

  /** Returns the field that one of Hive's functions gives; null if none. */
  static @Nullable TimeField of(Class<?> function) {
    return Stream.of(values()).filter(each -> each.function == function).findAny().orElse(null);
  }

  /** Returns the field for Hive's vector code on timestamps; null to leave it to the calendar. */
  public static @Nullable TimeField of(int calendarField, @Nullable Configuration conf) {
    return Stream.of(values())
        .filter(each -> each.calendarField == calendarField && Shortcuts.areOn(conf))
        .findAny()
        .orElse(null);
  }

  /** Returns the field as a calendar numbers it, for milliseconds since 1970 that are positive. */
  public int asInCalendar(long millis) {
    return of(millis / 1000) - (this == MONTH ? 1 : 0);
  }

  /** Returns the field as SQL numbers it, for seconds since 1970 that are not negative. */
  int of(long seconds) {
    return switch (this) {
      case YEAR -> dateOf(seconds).getYear();
      case MONTH -> dateOf(seconds).getMonthValue();
      case DAY -> dateOf(seconds).getDayOfMonth();
      case HOUR -> (int) (seconds / 3600 % 24);
      case MINUTE -> (int) (seconds / 60 % 60);
      case SECOND -> (int) (seconds % 60);
    };
  }

  private static LocalDate dateOf(long seconds) {
    return LocalDate.ofEpochDay(seconds / IsoTime.SECONDS_PER_DAY);
  }
}
