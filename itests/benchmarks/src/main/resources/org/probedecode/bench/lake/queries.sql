-- The queries of `benchmark lake`, over the tables of LakeTable. Each is Hive SQL after these lines:
--
--   -- query: GROUP/NAME       starts a query
--   -- set: NAME=VALUE         a Hive setting, for stock and for ProbeDecode alike
--   -- duckdb: OLD => NEW      replaces text that DuckDB would not understand
--   -- also: ENGINE            one more engine to run it on, unless --engines names them
--
-- Any other comment is passed over.

-- Scans that stock Hive runs in row mode.

-- query: scans/deep-star
SELECT p.category, count(*), sum(e.duration_ms), max(e.event_time)
FROM events e JOIN products p ON e.product_id = p.product_id
WHERE p.brand = 'Brand 17'
GROUP BY p.category ORDER BY p.category

-- query: scans/deep-lookup
-- duckdb: * => * REPLACE (to_json(device) AS device, to_json(props) AS props, to_json(tags) AS tags, to_json(items) AS items)
SELECT * FROM events WHERE user_id = 79191

-- query: scans/collect-set
-- duckdb: size(collect_set(s.country)) => len(list(DISTINCT s.country))
SELECT p.category, size(collect_set(s.country)), sum(s.price)
FROM sales s JOIN products p ON s.product_id = p.product_id
WHERE p.brand = 'Brand 17'
GROUP BY p.category ORDER BY p.category

-- query: scans/percentile
-- duckdb: percentile( => quantile_cont(
SELECT channel, percentile(quantity, 0.9), sum(price)
FROM sales WHERE status = 'Refunded'
GROUP BY channel ORDER BY channel

-- query: scans/explode
-- duckdb: LATERAL VIEW explode(items) t AS item => , unnest(items) t(item)
SELECT item.sku, sum(item.quantity) AS units
FROM events LATERAL VIEW explode(items) t AS item
WHERE event_type = 'purchase'
GROUP BY item.sku ORDER BY units DESC, 1 LIMIT 20

-- query: scans/fetch
-- set: hive.fetch.task.conversion=more
-- set: hive.fetch.task.conversion.threshold=1073741824
SELECT order_id, sold_at, sku, status, quantity, price FROM sales WHERE product_id = 4242

-- Conditions and join keys that are expressions or nested fields.

-- query: expressions/date-format
-- duckdb: date_format(delivered_on, 'yyyy-MM') => strftime(delivered_on, '%Y-%m')
SELECT channel, count(*), sum(price), sum(amount_usd)
FROM sales WHERE date_format(delivered_on, 'yyyy-MM') = '2025-01'
GROUP BY channel ORDER BY channel

-- A day out of a year of time-sorted rows, which the table of bytes read is for.
-- query: expressions/to-date
-- duckdb: to_date(sold_at) => sold_at::DATE
SELECT channel, count(*), sum(price), sum(amount_usd)
FROM sales WHERE to_date(sold_at) = DATE '2024-06-14'
GROUP BY channel ORDER BY channel

-- query: expressions/lower
SELECT channel, count(*), sum(price), sum(amount_usd)
FROM sales WHERE lower(status) = 'refunded'
GROUP BY channel ORDER BY channel

-- query: expressions/rlike
-- duckdb: sku RLIKE '^sku-[a-c][x-y]-[0-9]+$' => regexp_matches(sku, '^sku-[a-c][x-y]-[0-9]+$')
SELECT channel, count(*), sum(price), sum(amount_usd)
FROM sales WHERE sku RLIKE '^sku-[a-c][x-y]-[0-9]+$'
GROUP BY channel ORDER BY channel

-- query: expressions/like
SELECT event_type, count(*), sum(duration_ms), max(event_time)
FROM page_views WHERE url LIKE '%checkout%'
GROUP BY event_type ORDER BY event_type

-- query: expressions/two-columns
SELECT channel, count(*), sum(price), sum(amount_usd)
FROM sales WHERE delivered_on > promised_on
GROUP BY channel ORDER BY channel

-- query: expressions/upper-join
SELECT p.category, count(*), sum(s.price), sum(s.amount_usd)
FROM sales s JOIN products p ON upper(s.sku) = p.sku
WHERE p.brand = 'Brand 17'
GROUP BY p.category ORDER BY p.category

-- query: expressions/struct-field
SELECT event_type, count(*), sum(duration_ms), max(event_time)
FROM page_views WHERE device.kind = 'tv'
GROUP BY event_type ORDER BY event_type

-- query: expressions/struct-join
SELECT p.category, count(*), sum(v.duration_ms), max(v.event_time)
FROM page_views v JOIN products p ON v.device.product_id = p.product_id
WHERE p.brand = 'Brand 17'
GROUP BY p.category ORDER BY p.category

-- query: expressions/map-key
SELECT event_type, count(*), sum(duration_ms), max(event_time)
FROM page_views WHERE props['campaign'] = 'c42'
GROUP BY event_type ORDER BY event_type

-- Filters that only exist at run time, and answers that the footer holds.

-- query: runtime/shuffle-join
-- set: hive.auto.convert.join=false
SELECT c.country, count(*), sum(s.price), sum(s.amount_usd)
FROM sales s JOIN customers c ON s.customer_id = c.customer_id
WHERE c.segment = 'enterprise'
GROUP BY c.country ORDER BY c.country

-- The small side has two rows.
-- query: runtime/shuffle-two-keys
-- set: hive.auto.convert.join=false
SELECT c.email, count(*), sum(s.price), sum(s.amount_usd)
FROM sales s JOIN customers c ON s.customer_id = c.customer_id
WHERE c.email LIKE 'user79191@%' OR c.email LIKE 'user791901@%'
GROUP BY c.email ORDER BY c.email

-- query: runtime/shuffle-two-columns
-- set: hive.auto.convert.join=false
SELECT s.channel, count(*), sum(s.price), sum(s.amount_usd)
FROM sales s JOIN customers c ON s.customer_id = c.customer_id AND s.country = c.country
WHERE c.segment = 'enterprise'
GROUP BY s.channel ORDER BY s.channel

-- query: runtime/top-sorted
SELECT event_id, event_time, user_id, event_type, url
FROM page_views ORDER BY event_time DESC LIMIT 20

-- query: runtime/top-unsorted
SELECT order_id, sold_at, sku, quantity, price, amount_usd
FROM sales ORDER BY amount_usd DESC LIMIT 20

-- query: runtime/min-max
SELECT min(sold_at), max(sold_at), min(price), max(price), count(*) FROM sales

-- query: everyday/star
SELECT t.region, p.category, count(*), sum(s.quantity), sum(s.price), sum(s.amount_usd)
FROM sales s JOIN products p ON s.product_id = p.product_id JOIN stores t ON s.store_id = t.store_id
WHERE p.category IN ('Toys', 'Books') AND t.region = 'West'
GROUP BY t.region, p.category ORDER BY t.region, p.category

-- query: everyday/where
SELECT channel, count(*), sum(price), sum(amount_usd)
FROM sales WHERE country = 'DE' AND quantity >= 4
GROUP BY channel ORDER BY channel

-- query: everyday/aggregate
SELECT status, channel, sum(price * (1 - discount))
FROM sales GROUP BY status, channel ORDER BY status, channel

-- Cases where nothing can be dropped, and trying must cost next to nothing.

-- query: never-slower/plain-runs
-- duckdb: date_format(dt, 'yyyy-MM') => strftime(dt, '%Y-%m')
SELECT date_format(dt, 'yyyy-MM') AS period, count(*), sum(cents)
FROM ledger GROUP BY date_format(dt, 'yyyy-MM') ORDER BY period

-- query: never-slower/regex-all-pass
-- also: off
-- duckdb: url RLIKE '^https?://([a-z]+[.])+[a-z]+/.*[a-z0-9]+$' => regexp_matches(url, '^https?://([a-z]+[.])+[a-z]+/.*[a-z0-9]+$')
SELECT event_type, count(*), sum(duration_ms)
FROM page_views WHERE url RLIKE '^https?://([a-z]+[.])+[a-z]+/.*[a-z0-9]+$'
GROUP BY event_type ORDER BY event_type

-- query: never-slower/json-all-pass
-- also: off
-- duckdb: get_json_object => json_extract_string
SELECT event_type, count(*), sum(duration_ms)
FROM page_views WHERE get_json_object(payload, '$.region') <> 'test'
GROUP BY event_type ORDER BY event_type

-- query: never-slower/shuffle-all-pass
-- set: hive.auto.convert.join=false
SELECT c.segment, count(*), sum(v.duration_ms)
FROM page_views v JOIN customers c ON v.user_id = c.customer_id
WHERE c.email LIKE '%.example'
GROUP BY c.segment ORDER BY c.segment

-- query: never-slower/row-mode-all-pass
-- duckdb: size(collect_set(country)) => len(list(DISTINCT country))
SELECT channel, size(collect_set(country)), sum(quantity), sum(price)
FROM sales GROUP BY channel ORDER BY channel

-- Hive's vector code for these calls is wrong on some values, so they are corrected.

-- query: never-slower/fields-of-text
-- duckdb: (placed_at) => (placed_at::TIMESTAMP)
SELECT month(placed_at), hour(placed_at), count(*)
FROM staging GROUP BY month(placed_at), hour(placed_at)

-- query: never-slower/days-of-text
-- duckdb: datediff(shipped_at, placed_at) => datediff('day', placed_at::DATE, shipped_at::DATE)
SELECT sum(datediff(shipped_at, placed_at)) FROM staging

-- query: never-slower/text-as-double
SELECT sum(cast(amount AS double)) FROM staging

-- query: never-slower/like-underscore
SELECT count(*) FROM staging WHERE reference LIKE 'ref_a%'

-- query: never-slower/like-underscore-all-pass
SELECT count(*) FROM staging WHERE reference LIKE 'ref_%'

-- query: never-slower/hash-of-integers
-- duckdb: murmur_hash(store_id, store_id) % 1 => 0
SELECT count(*), max(murmur_hash(store_id, store_id) % 1) FROM staging
