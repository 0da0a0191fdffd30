-- db-scheduler leaves its table to the user. This suits both PostgreSQL and SQLite, and has only
-- the index that fetching needs.

-- name: table
create table if not exists scheduled_tasks (
  task_name text not null,
  task_instance text not null,
  version bigint not null,
  execution_time timestamptz not null,
  task_data bytea,
  picked boolean not null,
  picked_by text,
  last_heartbeat timestamptz,
  last_success timestamptz,
  last_failure timestamptz,
  consecutive_failures integer,
  primary key (task_name, task_instance)
);

-- name: dueIndex
create index if not exists scheduled_tasks_due on scheduled_tasks (execution_time);

-- name: analyze
analyze;

-- name: unfinished
select count(*) from scheduled_tasks;
