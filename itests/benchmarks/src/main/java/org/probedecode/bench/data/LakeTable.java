// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.data;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The tables of the lake: each one's Hive columns, and the DuckDB query that makes its rows. */
public enum LakeTable {
  /** A year of order lines in time order. Volume grows, and a few products sell most. */
  SALES(
      """
      order_id:bigint, sold_at:timestamp, sold_on:date, promised_on:date, delivered_on:date,
      customer_id:bigint, country:string, store_id:int, product_id:int, sku:string, status:string,
      channel:string, quantity:int, price:decimal(12,2), discount:decimal(12,2),
      amount_usd:decimal(38,6), coupon:string
      """,
      """
      SELECT 70000000 + o AS order_id, sold_at, sold_at::DATE AS sold_on,
        sold_at::DATE + 7 + uniform(o, 1, 3) AS promised_on,
        CASE WHEN status <> 'Cancelled'
          THEN sold_at::DATE + 1 + floor(-1.5 * ln(1 - draw(o, 2)))::INT END AS delivered_on,
        customer::BIGINT AS customer_id, country_of(customer) AS country,
        CASE WHEN channel = 'store' THEN 1 + skewed(o, 3, 400) END AS store_id,
        product AS product_id, lower(sku_of(product)) AS sku, status, channel, quantity, price,
        discount,
        (quantity * price * (1 - discount) * (1.05 + 0.06 * draw(dayofyear(sold_at), 4)))
          ::DECIMAL(38,6) AS amount_usd,
        CASE WHEN draw(o, 5) < 0.08 THEN 'SAVE-' || upper(token(skewed(o, 6, 3000), 7, 6)) END
          AS coupon
      FROM (
        SELECT o, date_trunc('second', time_of((o + draw(o, 8)) / 1600000)) AS sold_at,
          customer_of(o, 9, 1000000) AS customer, product_of(i, 10) AS product,
          CASE WHEN draw(o, 11) < 0.009 THEN 'Refunded' WHEN draw(o, 11) < 0.04 THEN 'Cancelled'
            WHEN draw(o, 11) < 0.1 THEN 'Returned' WHEN draw(o, 11) < 0.25 THEN 'Shipped'
            ELSE 'Delivered' END AS status,
          pick(o, 12, ['web', 'store', 'app', 'marketplace', 'phone']) AS channel,
          1 + floor(-1.2 * ln(1 - draw(i, 13)))::INT AS quantity,
          (price_of(product) * (1 + 0.02 * uniform(product * 12 + month(sold_at), 14, 5)))
            ::DECIMAL(12,2) AS price,
          (0.05 * skewed(i, 15, 7))::DECIMAL(12,2) AS discount
        FROM (SELECT i, floor((i + draw(i, 0)) / 2.5)::BIGINT AS o FROM range(4000000) t(i)))
      """),

  /** A year of clicks in time order. Hive vectorizes no table with an array of structs. */
  EVENTS(
      Clicks.COLUMNS + ", items:array<struct<product_id:int,quantity:int,sku:string>>",
      Clicks.ROWS),

  /** The clicks without the array of structs. */
  PAGE_VIEWS(Clicks.COLUMNS, "SELECT * EXCLUDE (items) FROM (" + Clicks.ROWS + ")"),

  /** Written without dictionaries, so that its dates are long runs in PLAIN pages. */
  LEDGER(
      "dt:date, account_id:int, cents:bigint",
      """
      SELECT time_of(i / 4000000)::DATE AS dt, 1000 + skewed(i, 0, 5000) AS account_id,
        floor(exp(11 * draw(i, 1)))::BIGINT AS cents
      FROM range(4000000) t(i)
      """),

  /** Thirty days of visits in time order, dated in seconds since 1970. */
  VISITS(
      """
      visit_id:bigint, epoch:bigint, member_id:bigint, product_id:int, agent:string,
      source:string, seconds:int, score:double, device:struct<kind:string,os:string>
      """,
      """
      SELECT 900000000 + i * 7 AS visit_id, 1717200000 + i * 2592000 // 4000000 AS epoch,
        customer_of(i, 0, 200000) AS member_id, product_of(i, 1) AS product_id,
        pick(i, 2, ['Chrome', 'Safari', 'Edge', 'Firefox', 'Opera']) || '/' || 130 - skewed(i, 3, 40)
          || '.0' AS agent,
        pick(i, 4, ['direct', 'search', 'social', 'email', 'affiliate']) AS source,
        floor(exp(7 * draw(i, 5)))::INT AS seconds, floor(draw(i, 6) * 4096) / 64 AS score,
        {kind: pick(i, 7, ['phone', 'desktop', 'tablet']),
          os: pick(i, 8, ['android', 'ios', 'windows', 'macos', 'linux'])} AS device
      FROM range(4000000) t(i)
      """),

  /** Orders as a loader leaves them, with times and numbers as text that seldom repeats. */
  STAGING(
      "placed_at:string, shipped_at:string, amount:string, reference:string, store_id:int",
      """
      SELECT strftime(time_of(i / 2000000), '%Y-%m-%d %H:%M:%S') AS placed_at,
        strftime(time_of(i / 2000000) + to_seconds(uniform(i, 0, 500000)), '%Y-%m-%d %H:%M:%S')
          AS shipped_at,
        (uniform(i, 1, 40000000) / 64)::VARCHAR AS amount, 'ref_' || token(i, 2, 14) AS reference,
        1 + skewed(i, 3, 400) AS store_id
      FROM range(2000000) t(i)
      """),

  HITS(ClickTable.COLUMNS, ClickTable.ROWS),

  MEMBERS(
      "member_id:bigint, full_name:string, country:string, tier:string, joined_on:date",
      """
      SELECT i AS member_id, 'Member ' || token(i, 0, 10) AS full_name, country_of(i) AS country,
        CASE WHEN draw(i, 1) < 0.02 THEN 'closed' ELSE pick(i, 2, ['free', 'plus', 'pro']) END AS tier,
        DATE '2015-01-01' + (i * 3287 // 200000)::INT AS joined_on
      FROM range(1, 200001) t(i)
      """),

  CUSTOMERS(
      "customer_id:bigint, email:string, country:string, segment:string, signed_up_on:date",
      """
      SELECT i AS customer_id,
        'user' || i || '@' || pick(i, 0, ['mail', 'post', 'inbox', 'web']) || '.example' AS email,
        country_of(i) AS country,
        CASE WHEN draw(i, 1) < 0.01 THEN 'enterprise' WHEN draw(i, 1) < 0.15 THEN 'business'
          ELSE 'consumer' END AS segment,
        DATE '2015-01-01' + (i * 3287 // 1000000)::INT AS signed_up_on
      FROM range(1, 1000001) t(i)
      """),

  PRODUCTS(
      "product_id:int, sku:string, title:string, brand:string, category:string, list_price:decimal(12,2)",
      """
      SELECT i::INT AS product_id, sku_of(i) AS sku, 'Product ' || token(i, 0, 12) AS title,
        'Brand ' || uniform(i, 1, 100) AS brand,
        pick(i, 2, ['Clothing', 'Home', 'Electronics', 'Grocery', 'Beauty', 'Sports', 'Toys',
          'Books', 'Garden', 'Pets', 'Office', 'Music']) AS category,
        price_of(i)::DECIMAL(12,2) AS list_price
      FROM range(1, 20001) t(i)
      """),

  STORES(
      "store_id:int, city:string, region:string",
      """
      SELECT i::INT AS store_id, 'City ' || uniform(i, 0, 150) AS city,
        ['North', 'South', 'East', 'West', 'Central'][1 + uniform(i, 1, 5)] AS region
      FROM range(1, 401) t(i)
      """);

  /** What the queries share. A draw is a hash of a number and a salt, so rows never vary. */
  static final String MACROS =
      """
      CREATE MACRO draw(i, salt) AS (hash(i::BIGINT * 64 + salt) >> 11) / 9007199254740992;
      CREATE MACRO uniform(i, salt, n) AS floor(draw(i, salt) * n)::INT;
      CREATE MACRO skewed(i, salt, n) AS floor(pow(draw(i, salt), 2.5) * n)::INT;
      CREATE MACRO pick(i, salt, choices) AS choices[1 + skewed(i, salt, len(choices))];
      CREATE MACRO token(i, salt, n) AS left(md5((i::BIGINT * 64 + salt)::VARCHAR), n);
      CREATE MACRO time_of(part) AS TIMESTAMP '2024-01-01'
        + to_milliseconds(floor(part * (1.2 - 0.2 * part) * 366 * 86400000)::BIGINT);
      CREATE MACRO product_of(i, salt) AS 1 + skewed(i, salt, 20000) * 7919 % 20000;
      CREATE MACRO customer_of(i, salt, n) AS 1 + floor(pow(draw(i, salt), 1.5) * n)::BIGINT * 7919 % n;
      CREATE MACRO sku_of(p) AS 'SKU-' || chr(65 + uniform(p, 60, 26)) || chr(65 + uniform(p, 61, 26))
        || '-' || lpad(p::VARCHAR, 6, '0');
      CREATE MACRO price_of(p) AS floor(exp(1 + 5.5 * draw(p, 62))) + 0.99;
      CREATE MACRO country_of(c) AS pick(c, 63, ['US', 'DE', 'GB', 'FR', 'JP', 'CA', 'IN', 'BR',
        'AU', 'ES', 'IT', 'NL', 'MX', 'SE', 'PL', 'KR', 'CH', 'NO', 'NZ', 'IE']);
      """
          + ClickTable.MACROS;

  private final String columns;
  private final String rows;

  private static final class Clicks {
    static final String COLUMNS =
        """
        event_id:bigint, event_time:timestamp, user_id:bigint, session_id:string, event_type:string,
        product_id:int, duration_ms:int, url:string, payload:string,
        device:struct<kind:string,os:string,app_version:string,product_id:int>,
        props:map<string,string>, tags:array<string>
        """;

    static final String ROWS =
        """
        SELECT 5000000000 + i AS event_id, time_of((i + draw(i, 1)) / 2000000) AS event_time,
          customer_of(visit, 2, 200000) AS user_id, token(visit, 3, 16) AS session_id, event_type,
          product AS product_id, floor(exp(4 + 7 * draw(i, 4)))::INT AS duration_ms,
          'https://shop.example.com/'
            || CASE WHEN draw(i, 5) < 0.008 THEN 'checkout/confirm?order=' || token(i, 6, 10)
              WHEN draw(i, 5) < 0.2 THEN 'search?q=' || token(skewed(i, 6, 50000), 7, 7)
              WHEN draw(i, 5) < 0.35 THEN 'category/' || skewed(i, 6, 300)
              ELSE 'product/' || lower(sku_of(product)) || '?ref=' || token(visit, 8, 6) END AS url,
          '{"version":' || 2 + skewed(visit, 9, 3) || ',"latency_ms":' || 5 + skewed(i, 10, 2000)
            || ',"region":"' || pick(visit, 11, ['us-east', 'eu-west', 'us-west', 'ap-south'])
            || '","cache":{"hit":' || (draw(i, 12) < 0.7) || '}}' AS payload,
          CASE WHEN draw(visit, 13) < 0.98 THEN {
            kind: CASE WHEN draw(visit, 14) < 0.009 THEN 'tv'
              ELSE pick(visit, 15, ['phone', 'desktop', 'tablet']) END,
            os: pick(visit, 16, ['android', 'ios', 'windows', 'macos', 'linux']),
            app_version: '7.' || 30 - skewed(visit, 17, 30) || '.' || uniform(visit, 18, 4),
            product_id: product_of(visit, 19)} END AS device,
          map(['lang', 'source', 'campaign', 'experiment'][:2 + uniform(visit, 20, 3)],
            [pick(visit, 21, ['en', 'de', 'fr', 'ja', 'es', 'pt']),
              pick(visit, 22, ['direct', 'search', 'social', 'email', 'affiliate']),
              'c' || uniform(visit, 23, 70), 'exp-' || uniform(visit, 24, 12)]
              [:2 + uniform(visit, 20, 3)]) AS props,
          CASE WHEN draw(i, 25) < 0.7 THEN
            ['tag' || skewed(i, 26, 200), 'tag' || skewed(i, 27, 200), 'tag' || skewed(i, 28, 200)]
              [:1 + uniform(i, 29, 3)] END AS tags,
          CASE WHEN event_type IN ('impression', 'cart', 'purchase') THEN
            [{product_id: product_of(i, 30 + k), quantity: 1 + skewed(i, 40 + k, 4),
              sku: sku_of(product_of(i, 30 + k))} FOR k IN range(1 + skewed(i, 50, 5))] END AS items
        FROM (
          SELECT i, i // 8 + uniform(i, 0, 20) AS visit, product_of(i, 51) AS product,
            CASE WHEN draw(i, 52) < 0.009 THEN 'purchase' WHEN draw(i, 52) < 0.06 THEN 'cart'
              ELSE pick(i, 53, ['view', 'impression', 'click', 'scroll']) END AS event_type
          FROM range(2000000) t(i))
        """;

    private Clicks() {}
  }

  LakeTable(String columns, String rows) {
    this.columns = columns;
    this.rows = rows;
  }

  public static List<String> tableNames() {
    return Stream.of(values()).map(LakeTable::toString).toList();
  }

  public static LakeTable named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  List<Column> columns() {
    return Stream.of(columns.split(",\\s+"))
        .map(column -> column.strip().split(":", 2))
        .map(parts -> Column.of(parts[0], parts[1]))
        .toList();
  }

  String rows() {
    return rows;
  }

  public boolean isFact() {
    return this != MEMBERS && this != CUSTOMERS && this != PRODUCTS && this != STORES;
  }

  boolean hasDictionaries() {
    return this != LEDGER;
  }

  /** The name in SQL. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
