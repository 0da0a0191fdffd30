-- The tables of one space. Times are microseconds since the epoch, and 0 stands for none.

create function ${space}.now() returns bigint
language sql volatile as $$ select (date_part('epoch', clock_timestamp()) * 1000000)::bigint $$;

create table ${space}.migration (
  version int primary key,
  applied_at timestamptz not null default now()
);

-- Names this cluster's run of transaction ids. Restoring a dump refreshes the view, and so sets
-- aside the feed and the checkpoints of the cluster that the dump came from.
create materialized view ${space}.history as
select uuid_hash_extended(gen_random_uuid(), 0) as id;

-- One row: the dials; and the highest transaction id in the feed rows recycled so far.
create table ${space}.ring (
  slots int not null,
  length bigint not null,
  forgotten_history bigint not null default 0,
  forgotten_xid bigint not null default 0
);

-- The slots that the ring holds. The highest is current, and the others are sealed.
create table ${space}.slot (
  number int primary key,
  -- Its rows are in the partitions tuple_PLACE, step_PLACE, feed_PLACE and checkpoint_PLACE.
  place int not null unique,
  opened_at bigint not null,
  -- Since when it is known to hold nothing unfinished.
  drained_at bigint not null default 0
);

-- Every call reads this first. So an exclusive lock on slot keeps calls out while the ring turns,
-- and no call's snapshot is older than a truncation.
create view ${space}.state as
select history.id as history,
       case when forgotten_history = history.id then forgotten_xid else 0 end as forgotten_xid,
       held.*
from ${space}.history, ${space}.ring,
     (select min(number) as oldest_slot,
             max(number) as current_slot,
             array_agg(number order by number desc) as slots_newest_first
      from ${space}.slot) held
-- Or the planner expects millions of rows, and compiles every statement that joins this.
limit 1;

-- What never changes about a tuple. It doubles as step 0.
create table ${space}.tuple (
  id uuid not null,
  s0 bigint not null,
  s1 bigint not null,
  s2 bigint not null,
  s3 bigint not null,
  put_at bigint not null,
  due bigint not null,
  expires bigint not null,
  priority int not null,
  slot int not null,
  put_by text not null,
  tags text not null,
  data text,
  policy text,
  cause uuid
) partition by list (slot);

-- Events: 1 taken, 2 extended, 3 failed, 4 released, 5 lapsed, 6 dead, 7 redriven, 8 renewed; and the endings
-- 16 done, 17 consumed, 18 expired, 19 cancelled, 20 moved.
create table ${space}.step (
  tuple_id uuid not null,
  at bigint not null,
  due bigint not null,
  expires bigint not null,
  token bigint not null,
  cutoff bigint not null,
  number int not null,
  attempt int not null,
  slot int not null,
  event smallint not null,
  actor text,
  error text,
  produced uuid[]
) partition by list (slot);

create sequence ${space}.serial;

-- What each commit did.
create table ${space}.feed (
  -- Drawn after the commit's steps are in, so it follows the order of each tuple's steps.
  n bigint not null,
  history bigint not null,
  xid bigint not null,
  -- The node that appended it, which may skip it.
  writer bigint,
  -- How many changes it lists.
  size int not null,
  puts int not null,
  -- How many of the puts have a priority.
  ranked int not null,
  endings int not null,
  slot int not null,
  -- The first and last positions of each run of neighbouring puts.
  run_firsts bytea[],
  run_lasts bytea[],
  -- Which of the changes, counted from 0, did not happen.
  lost int[],
  changes bytea not null
) partition by list (slot);

-- Compressing would cost every commit more than it saves.
alter table ${space}.feed alter changes set storage external;

-- A position is a tuple's place in the order of taking, as 20 bytes that sort that way.
create function ${space}.position_of(priority int, id uuid) returns bytea
language sql immutable as $$ select int4send(priority # 2147483647) || uuid_send(id) $$;

create function ${space}.id_at(bytea) returns uuid
language sql stable as $$ select encode(substring($1 from 5), 'hex')::uuid $$;

create type ${space}.span as range (subtype = bytea, multirange_type_name = ${space}.spans);

-- Where the unfinished tuples are, among those of the transactions up to horizon, less the pending.
create table ${space}.checkpoint (
  n bigint not null,
  history bigint not null,
  horizon bigint not null,
  pending bigint[] not null,
  spans ${space}.spans not null,
  newest_id uuid,
  -- Estimates that say when narrowing the spans pays: the tuples in them, how many of those are
  -- finished, and how many have finished since the last try.
  tuples bigint not null,
  finished bigint not null,
  endings bigint not null,
  slot int not null
) partition by list (slot);

create table ${space}.log (
  name text collate "C",
  number bigint,
  body bytea not null,
  -- From then on, the entries before this one are deleted; and this one too, if it closes the log.
  expires bigint not null default 0,
  closes boolean not null default false,
  -- Whether that has been done.
  pruned boolean not null default false,
  primary key (name, number)
);

create index log_expiry on ${space}.log (expires)
where expires <> 0 and not pruned and (closes or number > 0);

create table ${space}.blob (
  hash bytea primary key,
  content bytea not null
);
