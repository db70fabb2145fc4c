-- The statements of `benchmark writes`, in the format that queries.sql describes. Each writes the
-- table `written`.

-- query: selective/refunds
CREATE TABLE written STORED AS PARQUET AS SELECT * FROM sales WHERE status = 'Refunded'

-- query: selective/brand
INSERT INTO written
SELECT s.order_id, s.sold_at, s.price, p.title
FROM sales s JOIN products p ON s.product_id = p.product_id WHERE p.brand = 'Brand 7'

-- query: summary/by-day
INSERT INTO written
SELECT sold_on, country, channel, count(*) AS n, sum(price) AS revenue
FROM sales GROUP BY sold_on, country, channel

-- query: every-row/copy
CREATE TABLE written STORED AS PARQUET AS
SELECT visit_id, member_id, upper(source) AS source, seconds FROM visits
