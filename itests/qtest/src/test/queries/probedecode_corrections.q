create table t stored as parquet as select id, cents, cast(d as date) d, code
from (select stack(3, 1, 1999, '2022-10-06', 'a', 2, 250, '2023-02-28', cast(null as string), 3, 7, '2022-10-31', ' 12') as (id, cents, d, code)) t;
create table deep stored as parquet as select *, array(named_struct('n', id)) items from t;
create table other stored as orc as select * from t;

-- EXPLAIN names each corrected call and join.
--! qt:grep:correction [A-Z]|repeating [A-Z]|className: VectorMapJoin
explain vectorization detail select trunc(d, 'MM'), cast(code as int) from t
where not exists (select 1 from other o where o.code = t.code and o.id = 1);

--! qt:stock-fault
select id, trunc(d, 'MM'), cast(code as int) from t;

-- Calls that are right keep their vector code.
--! qt:grep:correction [A-Z]|repeating [A-Z]|selectExpressions
explain vectorization detail select substr(code, 1, 2), code like '%a%', pmod(id, 7), datediff(d, '2020-01-01'), year(d), round(cents / 100.0, 2) from t;

-- Without Parquet in the query, nothing is corrected.
--! qt:grep:correction [A-Z]|usesVectorUDFAdaptor: true
--! qt:empty
explain vectorization detail select trunc(d, 'MM') from other;

-- On a deep table, a faulty call is corrected too. One that departs or is not listed keeps row mode.
--! qt:grep:Execution mode|correction [A-Z]
explain vectorization detail select trunc(d, 'MM') from deep;

--! qt:grep:Execution mode|vectorization SEL
explain vectorization detail select cents + 1 from deep;

--! qt:grep:Execution mode|vectorization SEL
explain vectorization detail select size(split(code, ',')) from deep;

--! qt:grep:Execution mode|vectorization SEL
explain vectorization detail select if(id > 1, code rlike code, false) from deep;

-- Only a vertex that is wholly listed gets repeating vectors.
--! qt:grep:repeating [A-Z]
explain vectorization detail select id, rand(id) from t;

-- With the switch off, there is nothing to refuse.
set probedecode.repeating.enabled=false;
--! qt:grep:repeating [A-Z]
--! qt:empty
explain vectorization detail select id, rand(id) from t;

-- Corrected calls as the arguments of window functions. Stock Hive is right on these.
create table w stored as parquet as select id, id % 2 as part, cents, cast(cents / 4 as double) as ratio from t;
select id, sum(round(ratio)) over (partition by part order by id) from w order by id;
select id, lag(round(ratio)) over (partition by part order by id) from w order by id;

-- The reducer stays vectorized where the operator moves no column.
--! qt:grep:Execution mode|notVectorizedReason
explain vectorization detail select sum(round(ratio)) over (partition by part) from w;

--! qt:grep:Execution mode|notVectorizedReason
explain vectorization detail select sum(round(ratio)) over (partition by part order by id) from w;
