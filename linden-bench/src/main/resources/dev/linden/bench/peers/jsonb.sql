-- name: allowScans
select set_config('enable_seqscan', ?, false);

-- name: table
-- With room in each page, so that a claim leaves the indexes alone.
create table tuples (
  id bigint not null,
  tags jsonb not null,
  data jsonb not null,
  claimed_at timestamptz
) with (fillfactor = 90);

-- name: load
insert into tuples (id, tags, data)
select n, jsonb_build_object('a', a, 'b', b), jsonb_build_object('n', n)
from unnest(?, ?, ?) as stock (n, a, b);

-- name: index defaults
set maintenance_work_mem = '1GB';
alter table tuples add primary key (id);
create index on tuples using gin (tags);

-- name: index tuned
set maintenance_work_mem = '1GB';
alter table tuples add primary key (id);
create index on tuples using gin (tags jsonb_path_ops) with (fastupdate = off);

-- name: vacuum
vacuum analyze tuples;

-- name: take defaults
-- The oldest match, as in Linden.
update tuples set claimed_at = now()
where id = (select id from tuples where tags @> ?::jsonb and claimed_at is null
            order by id limit 1 for update skip locked)
returning id, data;

-- name: take tuned
-- Any match.
update tuples set claimed_at = now()
where ctid = (select ctid from tuples where tags @> ?::jsonb and claimed_at is null
              limit 1 for update skip locked)
returning id, data;

-- name: read defaults
select data ->> 'n' from tuples where tags @> ?::jsonb and claimed_at is null order by id limit 1;

-- name: read tuned
select data ->> 'n' from tuples where tags @> ?::jsonb and claimed_at is null limit 1;

-- name: done
delete from tuples where id = ? and claimed_at is not null returning data ->> 'n';
