-- The queries of `benchmark clicks`, in the format that queries.sql describes: what an analyst asks
-- of one wide log. Every ORDER BY ends in the keys, so that each query has one right answer.

-- query: few-groups/totals
SELECT count(*), sum(campaign_id), avg(screen_width), max(load_ms) FROM hits WHERE reloaded = 0

-- query: few-groups/campaigns
SELECT campaign_id, count(*) FROM hits WHERE campaign_id <> 0 GROUP BY campaign_id

-- query: few-groups/many-sums
SELECT hit_on, sum(flag1), sum(flag7), sum(flag19), sum(flag30), sum(measure3), sum(measure11 + 1),
  sum(measure17 * 2), avg(measure24), max(measure30), min(label9)
FROM hits GROUP BY hit_on

-- query: few-groups/page-length
-- duckdb: length( => strlen(
SELECT site_id, avg(length(page)), count(*) AS n FROM hits WHERE page <> ''
GROUP BY site_id ORDER BY n DESC, site_id LIMIT 25

-- query: few-groups/by-minute
SELECT hour(hit_at) AS h, minute(hit_at) AS m, count(*) FROM hits
GROUP BY hour(hit_at), minute(hit_at) ORDER BY h, m LIMIT 100

-- query: distinct/visitors
SELECT count(DISTINCT visitor_id) FROM hits

-- query: distinct/phrases
SELECT count(DISTINCT phrase) FROM hits

-- query: distinct/region-visitors
SELECT region_id, count(DISTINCT visitor_id) AS n FROM hits
GROUP BY region_id ORDER BY n DESC, region_id LIMIT 10

-- query: distinct/region-summary
SELECT region_id, count(*) AS n, avg(screen_width), count(DISTINCT visitor_id) FROM hits
GROUP BY region_id ORDER BY n DESC, region_id LIMIT 10

-- query: distinct/handsets
SELECT handset, count(DISTINCT visitor_id) AS n FROM hits WHERE handset <> ''
GROUP BY handset ORDER BY n DESC, handset LIMIT 10

-- query: many-groups/top-phrases
SELECT engine_id, phrase, count(*) AS n FROM hits WHERE phrase <> ''
GROUP BY engine_id, phrase ORDER BY n DESC, engine_id, phrase LIMIT 10

-- query: many-groups/top-visitors
SELECT visitor_id, count(*) AS n FROM hits GROUP BY visitor_id ORDER BY n DESC, visitor_id LIMIT 10

-- query: many-groups/visitor-phrases
SELECT visitor_id, phrase, count(*) AS n FROM hits
GROUP BY visitor_id, phrase ORDER BY n DESC, visitor_id, phrase LIMIT 10

-- query: many-groups/first-visitors
SELECT visitor_id, phrase, count(*) FROM hits
GROUP BY visitor_id, phrase ORDER BY visitor_id, phrase LIMIT 10

-- query: many-groups/top-pages
SELECT page, count(*) AS n FROM hits GROUP BY page ORDER BY n DESC, page LIMIT 10

-- query: many-groups/repeated-hits
SELECT hit_id, address, count(*) AS n, sum(reloaded), avg(screen_width) FROM hits
GROUP BY hit_id, address ORDER BY n DESC, hit_id, address LIMIT 10

-- query: text/coupon-pages
SELECT count(*) FROM hits WHERE page LIKE '%coupon%'

-- query: text/coupon-phrases
SELECT phrase, min(page), min(heading), count(*) AS n FROM hits
WHERE page LIKE '%coupon%' AND phrase <> '' GROUP BY phrase ORDER BY n DESC, phrase LIMIT 10

-- query: text/referring-hosts
SELECT host, count(*) AS n FROM (
  SELECT regexp_extract(referrer, '^https://(?:www[.])?([^/]+)/', 1) AS host FROM hits
  WHERE referrer <> '') t
GROUP BY host ORDER BY n DESC, host LIMIT 25

-- query: narrow/one-site
SELECT heading, count(*) AS n FROM hits
WHERE site_id = 7 AND hit_on BETWEEN DATE '2024-01-08' AND DATE '2024-01-21' AND reloaded = 0
  AND heading <> ''
GROUP BY heading ORDER BY n DESC, heading LIMIT 10

-- query: narrow/first-searches
SELECT hit_at, phrase, hit_id FROM hits WHERE phrase <> '' ORDER BY phrase, hit_at, hit_id LIMIT 10

-- query: narrow/whole-rows
SELECT * FROM hits WHERE page LIKE '%coupon%' ORDER BY hit_at, hit_id, load_ms LIMIT 10
