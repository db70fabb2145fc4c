-- Map joins on a columnar copy of the hash table. ROWS_JOINED counts the rows that go into one.
set hive.auto.convert.join=true;

create table fact stored as parquet as
select i, if(i % 50 = 7, null, i % 100) as k, if(i % 50 = 9, null, concat('sku', i % 100)) as sku, i % 7 as day,
  cast(i as decimal(9,2)) as price
from (select posexplode(split(space(2999), ' ')) as (i, blank)) n;
create table item stored as orc as
select i as k, concat('SKU', i) as sku, i % 7 as day, if(i % 10 = 3, null, concat('brand', i % 3)) as brand,
  cast(i + 1 as decimal(5,1)) as weight, i % 2 as kind
from (select posexplode(split(space(59), ' ')) as (i, blank)) n;
create table kind stored as orc as select 0 as kind, 'even' as name;

--! qt:grep:^ *lookup [A-Z]
explain vectorization detail
select brand, count(*), sum(price) from fact f join item on f.k = item.k group by brand;
--! qt:expect:ROWS_JOINED = 1740
select brand, count(*), sum(price) from fact f join item on f.k = item.k group by brand;

-- The second join's key is a column of the first, and a function of it runs on the build side's rows.
--! qt:expect:ROWS_JOINED = 6000
select upper(brand), name, count(*), count(item.k), max(weight)
from fact f left join item on f.k = item.k left join kind on item.kind = kind.kind
group by upper(brand), name;

-- A row that fails the join's own condition stays. No zero lies under its NULLs.
--! qt:expect:ROWS_JOINED = 3000
select count(*), count(brand), sum(if(price / weight > 10, 1, 0))
from fact f left join item on f.k = item.k and f.i > 1000;

--! qt:expect:ROWS_JOINED > 1000
select brand, count(*), sum(i) from fact f join item on upper(f.sku) = item.sku group by brand;

-- The reader looks these keys up in the join's index.
--! qt:expect:ROWS_DROPPED = 2710
--! qt:expect:ROWS_JOINED = 290
select brand, count(*), sum(i) from fact f join item on f.k = item.k and f.day = item.day group by brand;

-- The reader has found each row's match, so the join has nothing left to do.
--! qt:grep:tested once MAPJOIN
explain vectorization detail
select day, count(*) from fact f where exists (select 1 from item where item.k = f.k) group by day;
--! qt:expect:ROWS_JOINED = 1740
--! qt:expect:EVALUATIONS_SPARED = 1740
select day, count(*) from fact f where exists (select 1 from item where item.k = f.k) group by day;
--! qt:expect:EVALUATIONS_SPARED = 1740
select f.day, count(*) from fact f join item on f.k = item.k group by f.day;

-- It still has, where a key has several matches, or where there is no room for a set of the keys.
--! qt:expect:EVALUATIONS_SPARED = 0
select f.k % 3, count(*) from fact f join item on f.day = item.day group by f.k % 3;
set probedecode.keyset.max.bytes=0;
--! qt:expect:EVALUATIONS_SPARED = 0
select day, count(*) from fact f where exists (select 1 from item where item.k = f.k) group by day;
reset probedecode.keyset.max.bytes;

-- A NULL key has no match.
--! qt:expect:ROWS_JOINED = 3000
select count(*), count(k) from fact f where not exists (select 1 from item where item.k = f.k);

-- Each day has eight or nine items.
--! qt:expect:ROWS_JOINED = 3000
select brand, count(*), sum(price * weight) from fact f join item on f.day = item.day where price > weight group by brand;

-- Hive's own code takes a table beyond the budget, and whatever the switch leaves it.
set probedecode.join.max.bytes=100;
--! qt:expect:ROWS_JOINED = 0
select brand, count(*), sum(price) from fact f join item on f.k = item.k group by brand;

reset probedecode.join.max.bytes;
set probedecode.join.columnar.enabled=false;
--! qt:grep:^ *lookup [A-Z]
explain vectorization detail
select brand, count(*), sum(price) from fact f join item on f.k = item.k group by brand;

set probedecode.join.columnar.enabled=true;
--! qt:grep:^ *lookup [A-Z]
explain vectorization detail
select count(*), sum(weight) from fact f join item on f.k <=> item.k;
