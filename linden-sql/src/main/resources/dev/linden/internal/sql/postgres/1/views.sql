-- The views that users may rely on. They read the tables themselves, not through functions, so that
-- the right to select from a view is enough.

create function ${space}.time_of(micros bigint) returns timestamptz
language sql stable as $$ select timestamptz 'epoch' + nullif(micros, 0) * interval '1 microsecond' $$;

-- JSON without what jsonb refuses: NUL and lone surrogates become U+FFFD, and huge numbers strings.
create function ${space}.tamed(stored text) returns text
language sql immutable as $$
  select string_agg(case
    -- Pairs hide as \U meanwhile, because looking behind takes quadratic time.
    when place % 2 = 0 then replace(regexp_replace(
      regexp_replace(piece, '\\u(d[89ab]..)\\u(d[c-f]..)', '\\U\1\\U\2', 'gi'),
      '\\u(0000|[dD][89a-fA-F]..)', '\\ufffd', 'g'), '\U', '\u')
    else regexp_replace(
      piece, '-?([0-9.]{255,}(e[+-]?[0-9]+)?|[0-9.]+e[+-]?[0-9]{5,})', '"\&"', 'gi')
    end, '"' order by place)
  -- With these two escapes respelled, every second piece is the inside of a string.
  from string_to_table(replace(replace(stored, '\\', '\u005c'), '\"', '\u0022'), '"')
       with ordinality cut (piece, place)
$$;

-- Never fails: what cannot be tamed is given as one string.
create function ${space}.jsonb_of(stored text) returns jsonb
language plpgsql immutable strict as $$
begin
  return stored::jsonb;
exception when data_exception or program_limit_exceeded or feature_not_supported then
  begin
    return ${space}.tamed(stored)::jsonb;
  exception when data_exception or program_limit_exceeded or feature_not_supported then
    return to_jsonb(stored);
  end;
end $$;

create view ${space}.tuples as
select t.id,
       judged.state,
       ${space}.jsonb_of(t.tags) as tags,
       ${space}.jsonb_of(t.data) as data,
       ${space}.jsonb_of(t.policy) ->> 'key' as key,
       t.priority,
       coalesce(${space}.jsonb_of(t.policy), '{}') as options,
       coalesce(s.attempt, 0) as attempt,
       ${space}.time_of(t.put_at) as put_at,
       t.put_by,
       t.cause,
       ${space}.time_of(coalesce(s.at, t.put_at)) as changed_at,
       s.actor as changed_by,
       case when judged.state = 'delayed' then ${space}.time_of(last.due) end as ready_at,
       case when judged.state = 'claimed' then ${space}.time_of(last.due) end as lease_until,
       s.error
from ${space}.tuple t
left join lateral (
  select * from ${space}.step where slot = t.slot and tuple_id = t.id order by number desc limit 1
) s on true
cross join lateral (
  select coalesce(s.due, t.due) as due,
         coalesce(s.expires, t.expires) as expires,
         (date_part('epoch', statement_timestamp()) * 1000000)::bigint as now) last
cross join lateral (
  select case
    when s.event in (16, 17) then 'done'
    when s.event = 18 then 'expired'
    when s.event = 19 then 'cancelled'
    when s.event = 6 then 'dead'
    when s.event in (1, 2) and last.due > last.now then 'claimed'
    when s.event in (1, 2)
      and s.attempt >= coalesce((${space}.jsonb_of(t.policy) ->> 'attempts')::int, 5) then 'dead'
    when last.expires between 1 and last.now then 'expired'
    when last.due > last.now then 'delayed'
    else 'ready'
  end as state) judged
-- A moved tuple lives on in a newer slot.
where s.event is distinct from 20;

create view ${space}.dead_letters as
select id, tags, data, key, priority, options, attempt, put_at, put_by, cause, changed_at,
       changed_by, error
from ${space}.tuples
where state = 'dead';

-- Steps are looked up tuple by tuple, so that a join on tuple_id can use the index.
create view ${space}.steps as
select t.id as tuple_id,
       s.number,
       case s.event
         when 0 then 'put' when 1 then 'taken' when 2 then 'extended' when 3 then 'failed'
         when 4 then 'released' when 5 then 'lapsed' when 6 then 'dead' when 7 then 'redriven'
         when 8 then 'renewed'
         when 16 then 'done' when 17 then 'consumed' when 18 then 'expired' when 19 then 'cancelled'
       end as event,
       ${space}.time_of(s.at) as made_at,
       s.actor as made_by,
       s.attempt,
       s.error,
       coalesce(s.produced, '{}') as produced
from ${space}.tuple t
cross join lateral (
  select *, max(number) filter (where event = 20) over () as moved
  from (select number, event, at, actor, attempt, error, produced from ${space}.step
        where slot = t.slot and tuple_id = t.id
        union all
        select 0, 0::smallint, t.put_at, t.put_by, 0, null, null) life) s
-- A move copies the put and the step before the move, so their originals are left out.
where s.moved is null or s.number between 1 and s.moved - 2;
