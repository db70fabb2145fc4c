-- Runtime filters for joins that shuffle. The tables are external, so stock Hive plans none.
set hive.auto.convert.join=false;
set hive.tez.bigtable.minsize.semijoin.reduction=1000;
set hive.explain.user=false;

create external table fact stored as parquet as
select i, if(i % 100 = 99, null, i % 100) as a, i % 7 as b, concat('é', i % 100) as s,
  date_add('1582-09-01', i % 100) as d, cast(i % 100 / 4 as decimal(9,2)) as m, cast(i % 100 as char(4)) as c
from (select pos as i from (select posexplode(split(space(3999), ' '))) p) n;
create external table dim stored as parquet as
select i as v, cast(if(i = 50, null, i) as bigint) as k, i % 7 as b, cast(concat('é', i) as varchar(9)) as s,
  date_add('1582-09-01', i) as d, cast(i / 4 as decimal(20,2)) as m, cast(i / 4 as decimal(9,3)) as finer,
  cast(i as char(6)) as c
from (select pos as i from (select posexplode(split(space(99), ' '))) p) n;
create external table returned stored as parquet as select i, a, i * 2 as refund from fact where i % 3 = 0;

-- Nine keys from all over the range, so that it is the Bloom filter that drops the rows.
--! qt:grep:runtime filter|expectedEntries
explain vectorization detail
select count(*), sum(i + v) from fact join dim on a = k where v % 10 = 0;
--! qt:expect:ROWS_DROPPED >= 3640
select count(*), sum(i + v) from fact join dim on a = k where v % 10 = 0;

-- An empty side reads nothing, with bounds or without.
--! qt:expect:ROWS_DROPPED >= 4000
select count(*) from fact join dim on a = k where v % 10 = 11;
--! qt:expect:ROWS_DROPPED >= 4000
select count(*) from fact join dim on fact.s = dim.s where v % 10 = 11;

-- The other types of key, and a key of two columns.
--! qt:expect:ROWS_DROPPED >= 3600
select count(*), sum(i + v) from fact join dim on fact.s = dim.s where v % 10 = 0;
--! qt:expect:ROWS_DROPPED >= 3600
select count(*), sum(i + v) from fact join dim on fact.d = dim.d where v % 10 = 0;
--! qt:expect:ROWS_DROPPED >= 3600
select count(*), sum(i + v) from fact join dim on fact.m = dim.m where v % 10 = 0;
--! qt:expect:ROWS_DROPPED >= 3600
select count(*), sum(i + v) from fact join dim on a = k and fact.b = dim.b where v % 10 = 0;

-- A vertex in row mode tests a filter from a vectorized one, and the other way round.
--! qt:expect:ROWS_DROPPED >= 3600
select count(*), sum(size(g)) from (select m, collect_set(i) as g from fact group by m) f
join dim on f.m = dim.m where v % 10 = 0;
--! qt:expect:ROWS_DROPPED >= 3600
select count(*), sum(i + g[0]) from fact
join (select s, collect_set(v) as g from dim where v % 10 = 0 group by s) o on fact.s = o.s;

-- Only the side whose unmatched rows vanish is filtered, and only by a key that hashes alike.
--! qt:expect:ROWS_DROPPED >= 3600
select count(*), count(i), sum(v) from dim left join fact on a = k where v % 10 = 0;
--! qt:expect:ROWS_DROPPED >= 3600
select v from dim where v % 10 = 0 and not exists (select 1 from fact where a = k);
--! qt:grep:runtime filter
explain
select count(*) from fact left join dim on a = k and v % 10 = 0
union all select count(*) from fact full join (select * from dim where v % 10 = 1) o on a = k
union all select count(*) from fact join dim on a <=> k where v % 10 = 2
union all select count(*) from fact join dim on fact.c = dim.c where v % 10 = 3
union all select count(*) from fact join dim on fact.m = finer where v % 10 = 4
union all select count(*) from fact join dim on a = cast(k as int) where v % 10 = 5
union all select count(*) from fact join returned r on fact.a = r.a
union all select count(*) from (select a from fact order by i limit 2000) f join dim on a = k where v % 10 = 6;

-- The branches of a shared scan have a filter each, and a branch without one keeps every row.
--! qt:expect:ROWS_DROPPED >= 3000
select count(*), sum(i) from fact join dim on a = k where v % 10 = 1
union all select count(*), sum(i) from fact join dim on fact.s = dim.s where v % 10 = 2;
select count(*), sum(i) from fact join dim on a = k where v % 10 = 1
union all select count(*), sum(i) from fact;

-- A map join after a shuffle filters both sides of the outer join before it.
set hive.auto.convert.join=true;
set hive.auto.convert.join.noconditionaltask.size=3000;
--! qt:grep:runtime filter|Join Operator
explain
select count(*), sum(refund), sum(v) from fact f left join returned r on f.i = r.i and f.a = r.a
join dim on f.a = k where v % 10 = 0;
--! qt:expect:ROWS_DROPPED >= 4800
select count(*), sum(refund), sum(v) from fact f left join returned r on f.i = r.i and f.a = r.a
join dim on f.a = k where v % 10 = 0;

-- A large broadcast side is filtered by a small one that an earlier join of the vertex has matched.
set hive.auto.convert.join.noconditionaltask.size=10000000;
set hive.cbo.enable=false;
--! qt:grep:runtime filter|Join Operator
explain
select count(*), sum(refund) from fact f join (select * from dim where v % 10 = 0) d on f.a = v
join returned r on d.k = r.a;
--! qt:expect:ROWS_DROPPED >= 4800
select count(*), sum(refund) from fact f join (select * from dim where v % 10 = 0) d on f.a = v
join returned r on d.k = r.a;
set hive.cbo.enable=true;
set hive.auto.convert.join.noconditionaltask.size=3000;

-- A join that the scan probes needs no filter.
--! qt:grep:runtime filter
explain select count(*), sum(i + v) from fact join dim on a = k where v % 10 = 0;

set hive.optimize.dynamic.partition.hashjoin=true;
set hive.auto.convert.join.noconditionaltask.size=400;
set hive.exec.reducers.bytes.per.reducer=3000;
--! qt:grep:runtime filter|Join Operator|DynamicPartitionHashJoin
explain extended select count(*), sum(i + v) from fact join dim on a = k where v % 10 = 0;
--! qt:expect:ROWS_DROPPED >= 3640
select count(*), sum(i + v) from fact join dim on a = k where v % 10 = 0;
set hive.auto.convert.join=false;
set hive.exec.reducers.bytes.per.reducer=256000000;

-- The switches. The 40 NULL keys and 90 rows of dim are dropped by conditions.
set probedecode.semijoin.bloom.enabled=false;
--! qt:expect:ROWS_DROPPED < 1000
select count(*), sum(i + v) from fact join dim on a = k where v % 10 = 0;
set probedecode.semijoin.bloom.enabled=true;
set probedecode.semijoin.enabled=false;
--! qt:grep:runtime filter
explain select count(*) from fact join dim on a = k where v % 10 = 0;
set probedecode.semijoin.enabled=true;
set probedecode.semijoin.max.bytes=1;
--! qt:grep:runtime filter
explain select count(*) from fact join dim on a = k where v % 10 = 0;
set probedecode.semijoin.max.bytes=32m;
set hive.tez.dynamic.semijoin.reduction=false;
--! qt:grep:runtime filter
explain select count(*) from fact join dim on a = k where v % 10 = 0;
set hive.tez.dynamic.semijoin.reduction=true;
set hive.tez.bigtable.minsize.semijoin.reduction=5000;
--! qt:grep:runtime filter
explain select count(*) from fact join dim on a = k where v % 10 = 0;

-- Hive's own filter for managed tables hashes a key of two columns into one.
set hive.tez.bigtable.minsize.semijoin.reduction=1000;
set hive.disable.unsafe.external.table.operations=false;
set hive.tez.dynamic.semijoin.reduction.threshold=-1;
--! qt:grep:runtime filter
explain vectorization detail
select count(*), sum(i + v) from fact join dim on a = v and fact.b = dim.b where v % 10 = 0;
--! qt:expect:ROWS_DROPPED >= 3600
select count(*), sum(i + v) from fact join dim on a = v and fact.b = dim.b where v % 10 = 0;

-- At Hive's default threshold, a table needs a million rows.
reset hive.tez.bigtable.minsize.semijoin.reduction;
set hive.disable.unsafe.external.table.operations=true;
create external table large like fact;
create external table small like dim;
alter table small update statistics set ('numRows' = '1000', 'rawDataSize' = '100000');
alter table large update statistics set ('numRows' = '999999', 'rawDataSize' = '100000000');
--! qt:grep:runtime filter
explain select count(*) from large join small on a = k where v % 10 = 0;
alter table large update statistics set ('numRows' = '1000000', 'rawDataSize' = '100000000');
--! qt:grep:runtime filter
explain select count(*) from large join small on a = k where v % 10 = 0;
