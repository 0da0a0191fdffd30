-- Checkpoints, which keep scans of the unfinished tuples away from the finished work.

-- The positions from a given one to the end. Here every span includes both of its ends.
create function ${space}.spans_from(first bytea) returns ${space}.spans
language sql immutable as $$
  select ${space}.spans(${space}.span(first, '\xffffffffffffffffffffffffffffffffffffffff', '[]'))
$$;

-- A span that one index can walk: the primary key, if it is all of the plain priority 0.
create type ${space}.stretch as (
  plain boolean, first bytea, last bytea, first_id uuid, last_id uuid);

create function ${space}.stretches(spans ${space}.spans) returns setof ${space}.stretch
language sql stable as $$
  select plain, lower(span), upper(span), ${space}.id_at(lower(span)), ${space}.id_at(upper(span))
  from (values
      (false, '\x0000000000000000000000000000000000000000'::bytea, '\x7ffffffeffffffffffffffffffffffffffffffff'::bytea),
      (true,  '\x7fffffff00000000000000000000000000000000', '\x7fffffffffffffffffffffffffffffffffffffff'),
      (false, '\x8000000000000000000000000000000000000000', '\xffffffffffffffffffffffffffffffffffffffff')
    ) part (plain, first, last),
    unnest(spans * ${space}.spans(${space}.span(first, last, '[]'))) span
  offset 0
$$;

-- In order. A plain stretch also gives the tuples of other priorities that lie among its ids.
create function ${space}.tuples_in(s ${space}.stretch) returns setof ${space}.tuple
language sql stable as $$
  (select * from ${space}.tuple
   where s.plain and id between s.first_id and s.last_id
   order by id)
  union all
  (select * from ${space}.tuple
   where not s.plain and priority <> 0 and ${space}.position_of(priority, id) between s.first and s.last
   order by ${space}.position_of(priority, id))
$$;

-- No tuple with a higher id has a step, which spares most of a backlog the look for one.
create function ${space}.newest_stepped() returns uuid
language plpgsql stable as $$
begin
  return (select tuple_id from ${space}.step order by tuple_id desc limit 1);
end $$;

-- Nor has a tuple of the stretch with a lower id than this, which spares a page between others'.
create function ${space}.first_stepped(s ${space}.stretch) returns uuid
language plpgsql stable as $$
begin
  if not s.plain then
    return '00000000-0000-0000-0000-000000000000';
  end if;
  return (select tuple_id from ${space}.step where tuple_id >= s.first_id order by tuple_id limit 1);
end $$;

create function ${space}.last_step(slot int, id uuid, worth_a_look boolean default true)
returns setof ${space}.step language sql stable as $$
  select * from (
    select * from ${space}.step
    where step.slot = last_step.slot and tuple_id = id
    order by number desc limit 1) latest
  where worth_a_look
  offset 0
$$;

-- Null if there is none.
create function ${space}.last_checkpoint(state ${space}.state) returns ${space}.checkpoint
language plpgsql stable as $$
declare
  point ${space}.checkpoint;
begin
  select * into point from ${space}.checkpoint
  where history = state.history order by n desc limit 1;
  return point;
end $$;

-- Spans that hold every unfinished tuple: the checkpoint's, and those of all puts since.
create function ${space}.open_spans(state ${space}.state) returns ${space}.spans
language plpgsql stable as $$
declare
  point ${space}.checkpoint := ${space}.last_checkpoint(state);
  spans ${space}.spans;
begin
  if point.n is null then
    return ${space}.spans_from('');
  end if;

  -- No finished work lies beyond the newest id, so runs there are left open, and join into one.
  select point.spans + coalesce(range_agg(${space}.span(first, case
           when ${space}.id_at(first) <= point.newest_id then last
           else substring(first for 4) || '\xffffffffffffffffffffffffffffffff'::bytea
         end, '[]')), '{}')
  into spans
  from ${space}.unseen(point.history, point.horizon, point.pending) feed,
       unnest(run_firsts, run_lasts) run (first, last);

  -- Past some 7,000 spans, as when no two tuples share a priority, neighbours are merged.
  if pg_column_size(spans) > 400000 then
    select range_agg(merged) into spans from (
      select range_merge(range_agg(span)) merged
      from (select span, ntile(4096) over () tile from unnest(spans) span) tiled
      group by tile) coarse;
  end if;
  return spans;
end $$;

-- In order, each tuple that a scan of the stretch must pass, and whether that scan may want it.
-- A plain stretch is merged with its endings, which costs far less than a look for each tuple.
create function ${space}.fates_in(s ${space}.stretch)
returns table (priority int, id uuid, unfinished boolean) language sql stable as $$
  (select 0, id, sum(lives) > 0
   from ((select id, (priority = 0)::int lives from ${space}.tuple
          where id between s.first_id and s.last_id order by id)
         union all
         (select tuple_id, -1 from ${space}.step
          where tuple_id between s.first_id and s.last_id and event >= 16 order by tuple_id)) ledger
   group by id having s.plain order by id)
  union all
  select priority, id, coalesce((select event from ${space}.last_step(t.slot, t.id)), 0) < 16
  from ${space}.tuples_in(s) t where not s.plain
$$;

-- Cuts runs of finished tuples out of the spans, looking at no more than the first few tuples.
create function ${space}.narrowed(point ${space}.checkpoint, few bigint) returns ${space}.checkpoint
language plpgsql stable as $$
declare
  span_count int := (select count(*) from unnest(point.spans));
  kept ${space}.span[] := '{}';
  kept_tuples bigint := 0;
  run record;
  rest ${space}.spans;
  first_position bytea;
  first_rank bigint;
  last_position bytea;
  last_rank bigint := 0;
  last_stretch bytea;
begin
  for run in
    select stretch, rank, ${space}.position_of(priority, id) as position
    from (select s.first stretch, row_number() over () rank, t.*
          from ${space}.stretches(point.spans) s, ${space}.fates_in(s) t
          limit few) walked
    where unfinished or rank = few
  loop
    -- The more spans there are, the longer a run must be to be worth another.
    if run.stretch is distinct from last_stretch
       or run.rank - last_rank > 32::bigint << (span_count / 512) then
      if last_position is not null then
        kept := kept || ${space}.span(first_position, last_position, '[]');
        kept_tuples := kept_tuples + last_rank - first_rank + 1;
        span_count := span_count + (run.stretch = last_stretch)::int;
      end if;
      first_position := run.position;
      first_rank := run.rank;
      last_stretch := run.stretch;
    end if;
    last_position := run.position;
    last_rank := run.rank;
  end loop;
  if last_position is not null then
    kept := kept || ${space}.span(first_position, last_position, '[]');
    kept_tuples := kept_tuples + last_rank - first_rank + 1;
  end if;

  if last_rank = few then
    rest := point.spans * ${space}.spans_from(last_position);
    point.tuples := point.tuples - (few - kept_tuples);
    point.finished := greatest(0, point.finished - (few - kept_tuples));
  else
    rest := '{}';
    point.tuples := kept_tuples;
    point.finished := 0;
  end if;
  point.spans := ${space}.spans(variadic kept) + rest;
  point.endings := 0;
  return point;
end $$;

-- The next checkpoint, or null if too little has happened to pay for one.
create function ${space}.next_checkpoint(state ${space}.state, may_narrow boolean)
returns ${space}.checkpoint language plpgsql stable as $$
declare
  point ${space}.checkpoint := ${space}.last_checkpoint(state);
  here ${space}.cursor;
  since record;
  narrow boolean;
begin
  -- With no checkpoint, the rows of a restored dump count too.
  -- A ranked tuple also lies among the plain ones, where it is as good as finished.
  select count(*) feed_rows,
         coalesce(sum(puts + ranked), 0) puts,
         coalesce(sum(endings + ranked), 0) endings
  into since
  from (select puts, ranked, endings from ${space}.feed where point.n is null
        union all
        select puts, ranked, endings
        from ${space}.unseen(point.history, point.horizon, point.pending)) feed;
  point.tuples := coalesce(point.tuples, 0) + since.puts;
  point.finished := coalesce(point.finished, 0) + since.endings;
  point.endings := coalesce(point.endings, 0) + since.endings;
  narrow := may_narrow and point.endings >= 1000;
  if not narrow and since.feed_rows < 256 then
    return null;
  end if;

  here := ${space}.feed_end(state);
  point.history := here.history;
  point.horizon := here.horizon;
  point.pending := here.pending;
  point.spans := ${space}.open_spans(state);
  point.newest_id := (select id from ${space}.tuple order by id desc limit 1);
  point.slot := state.current_slot;
  if not narrow then
    return point;
  end if;

  -- Work mostly ends in order, so look as far as the endings reach. If that leaves a quarter of
  -- the tuples finished, look at all. Either way an ending pays for only a few looks.
  point := ${space}.narrowed(point, point.endings * 9 / 8);
  if point.finished >= 1000 and point.finished * 4 >= point.tuples then
    point := ${space}.narrowed(point, null);
  end if;
  return point;
end $$;

create function ${space}.tidy(may_narrow boolean) returns void
language plpgsql set lock_timeout = '2s' as $$
declare
  point ${space}.checkpoint;
begin
  -- Any checkpoint is right whichever is newest. The lock only saves narrowing twice.
  if may_narrow then
    perform pg_advisory_xact_lock(hashtextextended('${space}.checkpoint', 0));
  end if;
  point := (select ${space}.next_checkpoint(state, may_narrow) from ${space}.state);
  if point.spans is not null then
    point.n := nextval('${space}.serial');
    insert into ${space}.checkpoint select (point).*;
  end if;
exception when lock_not_available then
  return;
end $$;
