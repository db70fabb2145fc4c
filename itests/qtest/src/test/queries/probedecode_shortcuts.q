-- Calls whose ordinary values take a shortcut, beside values that are left to Hive.
create table t (seen string, amount string, name string) stored as parquet;
insert into t values
  ('2024-02-29 13:45:07.25', '-12.50', 'ref_a1'), ('2024-03-10T02:30:00', '1e3', 'refxa'),
  ('2023-02-29', '0.1234567890123456789', 'ref\u00e9a'), ('1969-12-31 23:59:59.5', '.5', 'ref'),
  (' 2024-01-01', ' 7', ''), (null, null, null);
set hive.fetch.task.conversion=none;
set tez.runtime.io.sort.mb=100;

--! qt:grep:^ *(shortcut|sort buffer)
explain vectorization detail
select cast(seen as timestamp), to_date(seen), hour(seen), cast(amount as double), name like 'ref_a%',
  regexp_extract(name, 'f(.)', 1)
from t order by name;
select cast(seen as timestamp), to_date(seen), hour(seen), cast(amount as double), name like 'ref_a%',
  regexp_extract(name, 'f(.)', 1)
from t order by name;

set probedecode.shortcuts.enabled=false;
set probedecode.sort.lazy.enabled=false;
--! qt:grep:^ *(shortcut|sort buffer|correction)
explain vectorization detail select to_date(seen), cast(amount as double) from t order by name;
