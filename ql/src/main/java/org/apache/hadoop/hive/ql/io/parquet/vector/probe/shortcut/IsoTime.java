// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.DecimalWords;

/** Reads {@code 2024-02-29} and {@code 2024-02-29 13:45:00.25}, and declines any other form. */
final class IsoTime {
  /** What {@link #seconds} returns for other text. */
  static final long DECLINED = Long.MIN_VALUE;

  static final int SECONDS_PER_DAY = 86_400;

  /** Before 1970, some of Hive's functions round towards zero. */
  private static final int FIRST_YEAR = 1970;

  private static final int DATE = "yyyy-MM-dd".length();
  private static final int TIME = "yyyy-MM-dd HH:mm:ss".length();
  private static final int NANOS = "yyyy-MM-dd HH:mm:ss.SSSSSSSSS".length();

  private IsoTime() {}

  static long seconds(BytesColumnVector text, int row) {
    return seconds(text.vector[row], text.start[row], text.start[row] + text.length[row]);
  }

  /** Returns the whole seconds since 1970 that the text between two offsets names. */
  static long seconds(byte[] text, int start, int end) {
    int length = end - start;
    if (length < DATE || text[start + 4] != '-' || text[start + 7] != '-') {
      return DECLINED;
    }
    int year = number(text, start, start + 4);
    int month = number(text, start + 5, start + 7);
    int day = number(text, start + 8, start + DATE);
    int time = length == DATE ? 0 : secondOfDay(text, start, length);
    boolean isValid =
        year >= FIRST_YEAR
            && time >= 0
            && month >= 1
            && month <= 12
            && day >= 1
            && day <= Month.of(month).length(Year.isLeap(year));
    return isValid
        ? LocalDate.of(year, month, day).toEpochDay() * SECONDS_PER_DAY + time
        : DECLINED;
  }

  /** Returns the fraction of a text that {@link #seconds} has taken. */
  static int nanos(byte[] text, int start, int end) {
    return end - start <= TIME
        ? 0
        : number(text, start + TIME + 1, end) * (int) DecimalWords.powerOfTen(start + NANOS - end);
  }

  /** Returns a negative number unless a time of day follows the date. */
  private static int secondOfDay(byte[] text, int start, int length) {
    boolean hasForm =
        length >= TIME
            && length <= NANOS
            && (text[start + DATE] == ' ' || text[start + DATE] == 'T')
            && text[start + 13] == ':'
            && text[start + 16] == ':'
            && (length == TIME
                || (length > TIME + 1
                    && text[start + TIME] == '.'
                    && number(text, start + TIME + 1, start + length) >= 0));
    if (!hasForm) {
      return -1;
    }
    int hour = number(text, start + 11, start + 13);
    int minute = number(text, start + 14, start + 16);
    int second = number(text, start + 17, start + TIME);
    return (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60
        ? (hour * 60 + minute) * 60 + second
        : -1;
  }

  /** Returns the value of up to nine digits, or -1 if one is no digit. */
  private static int number(byte[] text, int start, int end) {
    int value = 0;
    int outside = 0;
    for (int at = start; at < end; at++) {
      int digit = text[at] - '0';
      outside |= digit | (9 - digit);
      value = 10 * value + digit;
    }
    return outside < 0 ? -1 : value;
  }
}
