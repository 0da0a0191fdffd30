-- name: create
create database trial;

-- name: checkpoint
checkpoint;

-- name: awaitDisconnection
-- For up to two seconds: some pools close after they have said so.
do $$ begin
  for attempt in 1..200 loop
    perform pg_stat_clear_snapshot();
    exit when not exists (select from pg_stat_activity
                          where datname = 'trial' and backend_type = 'client backend');
    perform pg_sleep(0.01);
  end loop;
end $$;

-- name: drop
drop database trial with (force);

-- name: holdSnapshot
begin isolation level repeatable read;
select count(*) from pg_class;

-- name: snapshotAge
-- In transactions.
select age(backend_xmin) from pg_stat_activity where pid = pg_backend_pid();

-- name: watchStatements
create extension if not exists pg_stat_statements;
select pg_stat_statements_reset();

-- name: costliestStatements
select format('  %7s ms %8s calls %9s rows %6s MB of WAL  %s%s',
              round(total_exec_time), calls, rows, round(wal_bytes / 1e6),
              case when not toplevel then '(nested) ' end,
              left(regexp_replace(query, '\s+', ' ', 'g'), 140))
from pg_stat_statements join pg_database on pg_database.oid = dbid
where datname = 'trial'
order by total_exec_time desc
limit 12;
