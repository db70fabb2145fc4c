// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.data;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A web analytics log of 100 columns, in time order. Its keys range from a handful of values to
 * nearly one a row, and a few users, pages and phrases make most of the traffic.
 */
final class ClickTable {
  private static final int FLAGS = 32;
  private static final int MEASURES = 30;
  private static final int LABELS = 20;

  static final String COLUMNS =
      """
      hit_id:bigint, hit_at:timestamp, hit_on:date, site_id:int, visitor_id:bigint, address:int,
      region_id:int, page:string, page_hash:bigint, heading:string, referrer:string, phrase:string,
      engine_id:int, campaign_id:int, handset:string, screen_width:int, reloaded:int, load_ms:int
      """
              .strip()
          + each(FLAGS, ", flag#:int")
          + each(MEASURES, ", measure#:int")
          + each(LABELS, ", label#:string");

  static final String ROWS =
      """
      SELECT (hash(i - (draw(i, 0) < 0.001)::INT) >> 1)::BIGINT AS hit_id, hit_at,
        hit_at::DATE AS hit_on, 1 + skewed(visitor, 1, 60) * (1 + skewed(visitor, 2, 80)) AS site_id,
        (hash(visitor) >> 1)::BIGINT AS visitor_id,
        uniform(visitor // 2 + (draw(i, 3) < 0.1)::INT, 4, 2000000000) AS address,
        1 + skewed(visitor, 5, 40) * (1 + skewed(visitor, 6, 100)) AS region_id,
        page_of(p) AS page, (hash(p) >> 1)::BIGINT AS page_hash,
        CASE WHEN draw(p, 7) < 0.15 THEN '' ELSE words(p // 2, 8) || ' | ' || words(p % 900, 12) END
          AS heading,
        CASE WHEN draw(i, 8) < 0.25 THEN '' ELSE page_of(long_tail(i, 9, 3000000)) END AS referrer,
        CASE WHEN searched THEN words(long_tail(i, 10, 2000000), 16) ELSE '' END AS phrase,
        CASE WHEN searched THEN 1 + skewed(i, 11, 30) ELSE 0 END AS engine_id,
        CASE WHEN draw(i, 12) < 0.007 THEN 1 + skewed(i, 13, 18) ELSE 0 END AS campaign_id,
        CASE WHEN draw(visitor, 14) < 0.06 THEN 'Model ' || skewed(visitor, 15, 150) ELSE '' END
          AS handset,
        320 + 16 * skewed(visitor, 16, 140) AS screen_width, (draw(i, 17) < 0.07)::INT AS reloaded,
        floor(exp(9 * draw(i, 18)))::INT AS load_ms
      """
          + each(FLAGS, ", (draw(i + #00000000, 19) < # / 80)::INT AS flag#")
          + each(MEASURES, ", skewed(visitor + #00000000, 20, # * # * #) AS measure#")
          + each(LABELS, ", 'v' || skewed(visitor + #00000000, 21, 3 * # * #) AS label#")
          + """

          FROM (
            SELECT i, date_trunc('second', time_of(i / 36000000)) AS hit_at,
              long_tail(i // 3 + uniform(i, 22, 30), 23, 4000000) AS visitor,
              long_tail(i, 24, 3000000) AS p, draw(i, 25) < 0.13 AS searched
            FROM range(3000000) t(i))
          """;

  /** What {@link #ROWS} needs besides {@link LakeTable#MACROS}' draws. */
  static final String MACROS =
      """
      CREATE MACRO long_tail(i, salt, n) AS floor(pow(n, sqrt(draw(i, salt))))::BIGINT;
      CREATE MACRO word(i, salt) AS token(long_tail(i, salt, 20000), 30, 3 + uniform(i, salt, 6));
      CREATE MACRO words(i, salt) AS word(i, salt) || ' ' || word(i, salt + 1) || ' ' || word(i, salt + 2);
      CREATE MACRO page_of(p) AS 'https://' || CASE WHEN draw(p, 31) < 0.4 THEN 'www.' ELSE '' END
        || word(p, 32) || '.example/' || pick(p, 33, ['catalog', 'news', 'forum', 'video', 'maps'])
        || '/' || replace(words(p, 34), ' ', '-') || CASE WHEN draw(p, 37) < 0.002 THEN '/coupon' ELSE '' END
        || '?id=' || p || '&from=' || token(p, 38, 4 + uniform(p, 39, 24));
      """;

  private ClickTable() {}

  /** Repeats a text with each number from 1 in place of {@code #}. */
  private static String each(int count, String text) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> text.replace("#", Integer.toString(n)))
        .collect(Collectors.joining());
  }
}
