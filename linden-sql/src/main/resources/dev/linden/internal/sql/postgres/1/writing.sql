-- Writing. Rows arrive as columns, each kind sorted by its key so that two writers cannot deadlock.
-- Of tuples and steps, a column with one element stands for all rows, unless it is their ids.
-- unit says which unit each row is of, from 1. A unit's outcome is one of:
-- 0 won, 1 conflict, 2 stale slot, 3 outside its window, 4 busy.

create type ${space}.new_tuples as (
  unit int[], id uuid[], slot int[], s0 bigint[], s1 bigint[], s2 bigint[], s3 bigint[],
  priority int[], tags text[], data text[], policy text[], cause uuid[], put_at bigint[],
  put_by text[], due bigint[], expires bigint[]);

-- alone: whether the step is all of its unit.
create type ${space}.new_steps as (
  unit int[], alone boolean[], tuple_id uuid[], slot int[], number int[], event int[], at bigint[],
  actor text[], attempt int[], due bigint[], expires bigint[], token bigint[], cutoff bigint[],
  error text[], produced text[]);

create type ${space}.new_entries as (
  unit int[], name text[], number bigint[], body bytea[], expires bigint[], closes boolean[]);

-- The distinct log entries that units must not meet; and which is each unit's, from 1, or 0.
create type ${space}.fences as (name text[], number bigint[], of_unit int[]);

-- Each body but the last holds per_body changes.
create type ${space}.new_changes as (
  unit int[], bodies bytea[], total int, per_body int, ranked int, endings int, run_firsts bytea[], run_lasts bytea[]);

create function ${space}.marked(outcomes int[], units int[], outcome int) returns int[]
language plpgsql immutable as $$
declare
  unit int;
begin
  foreach unit in array units loop
    if outcomes[unit] = 0 then
      outcomes[unit] := outcome;
    end if;
  end loop;
  return outcomes;
end $$;

-- The value of a column that stands for all rows. In a subquery of its own, it is worked out once.
create function ${space}.shared(anyarray) returns anyelement
language sql immutable as $$ select $1[2 - cardinality($1)] $$;

create function ${space}.tuple_rows(t ${space}.new_tuples)
returns table (
  unit int, id uuid, s0 bigint, s1 bigint, s2 bigint, s3 bigint, put_at bigint, due bigint,
  expires bigint, priority int, slot int, put_by text, tags text, data text, policy text, cause uuid)
language sql stable as $$
  select coalesce(given.unit, (select ${space}.shared(t.unit))),
         given.id,
         coalesce(given.s0, (select ${space}.shared(t.s0))),
         coalesce(given.s1, (select ${space}.shared(t.s1))),
         coalesce(given.s2, (select ${space}.shared(t.s2))),
         coalesce(given.s3, (select ${space}.shared(t.s3))),
         coalesce(given.put_at, (select ${space}.shared(t.put_at))),
         coalesce(given.due, (select ${space}.shared(t.due))),
         coalesce(given.expires, (select ${space}.shared(t.expires))),
         coalesce(given.priority, (select ${space}.shared(t.priority))),
         coalesce(given.slot, (select ${space}.shared(t.slot))),
         coalesce(given.put_by, (select ${space}.shared(t.put_by))),
         coalesce(given.tags, (select ${space}.shared(t.tags))),
         coalesce(given.data, (select ${space}.shared(t.data))),
         coalesce(given.policy, (select ${space}.shared(t.policy))),
         coalesce(given.cause, (select ${space}.shared(t.cause)))
  from (select unnest(t.unit) unit, unnest(t.id) id, unnest(t.slot) slot, unnest(t.s0) s0,
               unnest(t.s1) s1, unnest(t.s2) s2, unnest(t.s3) s3, unnest(t.priority) priority,
               unnest(t.tags) tags, unnest(t.data) data, unnest(t.policy) as policy,
               unnest(t.cause) cause, unnest(t.put_at) put_at, unnest(t.put_by) put_by,
               unnest(t.due) due, unnest(t.expires) expires) given
$$;

create function ${space}.step_rows(s ${space}.new_steps)
returns table (
  unit int, alone boolean, tuple_id uuid, at bigint, due bigint, expires bigint, token bigint,
  cutoff bigint, number int, attempt int, slot int, event smallint, actor text, error text,
  produced uuid[])
language sql stable as $$
  select coalesce(given.unit, (select ${space}.shared(s.unit))),
         coalesce(given.alone, (select ${space}.shared(s.alone))),
         given.tuple_id,
         coalesce(given.at, (select ${space}.shared(s.at))),
         coalesce(given.due, (select ${space}.shared(s.due))),
         coalesce(given.expires, (select ${space}.shared(s.expires))),
         coalesce(given.token, (select ${space}.shared(s.token))),
         coalesce(given.cutoff, (select ${space}.shared(s.cutoff))),
         coalesce(given.number, (select ${space}.shared(s.number))),
         coalesce(given.attempt, (select ${space}.shared(s.attempt))),
         coalesce(given.slot, (select ${space}.shared(s.slot))),
         coalesce(given.event, (select ${space}.shared(s.event)))::smallint,
         coalesce(given.actor, (select ${space}.shared(s.actor))),
         coalesce(given.error, (select ${space}.shared(s.error))),
         coalesce(given.produced, (select ${space}.shared(s.produced)))::uuid[]
  from (select unnest(s.unit) unit, unnest(s.alone) alone, unnest(s.tuple_id) tuple_id,
               unnest(s.slot) slot, unnest(s.number) number, unnest(s.event) as event,
               unnest(s.at) as at, unnest(s.actor) actor, unnest(s.attempt) attempt,
               unnest(s.due) due, unnest(s.expires) expires, unnest(s.token) token,
               unnest(s.cutoff) cutoff, unnest(s.error) error, unnest(s.produced) produced) given
$$;

create function ${space}.insert_tuples(t ${space}.new_tuples, outcomes int[])
returns void language plpgsql as $$
begin
  insert into ${space}.tuple
  select id, s0, s1, s2, s3, put_at, due, expires, priority, slot, put_by, tags, data, policy, cause
  from ${space}.tuple_rows(t) where outcomes[unit] = 0;
end $$;

create function ${space}.winning_steps(s ${space}.new_steps, outcomes int[])
returns setof ${space}.step language sql stable as $$
  select tuple_id, at, due, expires, token, cutoff, number, attempt, slot, event, actor, error, produced
  from ${space}.step_rows(s) where outcomes[unit] = 0
$$;

-- Inserts the steps whose keys are free. Raises a unique violation if that leaves part of a unit.
create function ${space}.race_steps(s ${space}.new_steps, outcomes int[]) returns int[]
language plpgsql as $$
declare
  losers int[];
  whole_units boolean;
begin
  with won as (
    insert into ${space}.step select * from ${space}.winning_steps(s, outcomes)
    on conflict do nothing
    returning tuple_id, number, slot)
  select array_agg(unit), bool_and(alone) into losers, whole_units
  from ${space}.step_rows(s)
  where (select count(*) from won) < cardinality(s.tuple_id)
    and outcomes[unit] = 0
    and (tuple_id, number, slot) not in (select * from won);
  if not whole_units then
    raise unique_violation;
  end if;
  return ${space}.marked(outcomes, coalesce(losers, '{}'), 1);
end $$;

-- Writes the units whose outcome is 0, and their feed rows, the last of which is number n.
create function ${space}.write(
  t ${space}.new_tuples, s ${space}.new_steps, e ${space}.new_entries, c ${space}.new_changes,
  inout outcomes int[], wary boolean, writer bigint, history bigint, feed_slot int,
  out n bigint)
language plpgsql as $$
declare
  change_units int[] := c.unit;
  skipped int := 0;
  body bytea;
  lost int[];
begin
  if cardinality(e.unit) > 0 then
    insert into ${space}.log (name, number, body, expires, closes)
    select given.name, given.number, given.body, given.expires, given.closes
    from unnest(e.unit, e.name, e.number, e.body, e.expires, e.closes)
         given (unit, name, number, body, expires, closes)
    where outcomes[unit] = 0;
  end if;
  if cardinality(s.unit) > 0 and wary then
    outcomes := ${space}.race_steps(s, outcomes);
  elsif cardinality(s.unit) > 0 then
    insert into ${space}.step select * from ${space}.winning_steps(s, outcomes);
  end if;
  if cardinality(t.unit) > 0 then
    perform ${space}.insert_tuples(t, outcomes);
  end if;
  if 0 <> all (outcomes) then
    return;
  end if;

  foreach body in array c.bodies loop
    if 0 <> any (outcomes) then
      lost := array(
        select i - 1
        from unnest(change_units[skipped + 1 : skipped + c.per_body]) with ordinality change (unit, i)
        where outcomes[unit] <> 0);
    end if;
    n := nextval('${space}.serial');
    -- The first row sums up the whole commit.
    insert into ${space}.feed (
      n, history, xid, writer, slot, lost, changes, size,
      puts, ranked, endings, run_firsts, run_lasts)
    values (
      n, history, pg_current_xact_id()::text::bigint, writer, feed_slot, lost, body,
      least(c.per_body, c.total - skipped),
      case when skipped = 0 then cardinality(t.id) else 0 end,
      case when skipped = 0 then c.ranked else 0 end,
      case when skipped = 0 then c.endings else 0 end,
      case when skipped = 0 then nullif(c.run_firsts, '{}') end,
      case when skipped = 0 then nullif(c.run_lasts, '{}') end);
    skipped := skipped + c.per_body;
  end loop;
end $$;

-- The units that want a key which is committed. Lone steps are left to race_steps.
create function ${space}.beaten_units(
  t ${space}.new_tuples, s ${space}.new_steps, e ${space}.new_entries, by_tuples boolean)
returns int[] language plpgsql as $$
begin
  return array(
    select unit from unnest(e.unit, e.name, e.number) given (unit, name, number)
    where (select true from ${space}.log where name = given.name and number = given.number)
    union all
    select unit from ${space}.step_rows(s) given
    where not alone and (
      select true from ${space}.step
      where slot = given.slot and tuple_id = given.tuple_id and number = given.number)
    union all
    select unit from ${space}.tuple_rows(t) given
    where by_tuples and (
      select true from ${space}.tuple where slot = given.slot and id = given.id));
end $$;

-- The units whose fence is committed.
create function ${space}.fenced_units(f ${space}.fences) returns int[]
language plpgsql as $$
begin
  return array(
    select unnest(array_positions(f.of_unit, fence::int))
    from unnest(f.name, f.number) with ordinality given (name, number, fence)
    where (select true from ${space}.log where name = given.name and number = given.number));
end $$;

-- Raises a unique violation if the entry is there. Only an insert sees past an old snapshot.
create function ${space}.require_no_entry(name text, number bigint) returns void
language plpgsql as $$
begin
  insert into ${space}.log (name, number, body) values (name, number, '');
  raise no_data_found;
exception when no_data_found then
  return;
end $$;

-- The units with a step of a tuple that someone's open transaction has flagged; see enlist.
create function ${space}.held_units(s ${space}.new_steps) returns int[]
language plpgsql as $$
begin
  return array(
    select unit from ${space}.step_rows(s)
    where uuid_hash(tuple_id)::oid = any (array(
      select objid from pg_locks
      where locktype = 'advisory' and classid = hashtext('${space}')::oid and objsubid = 2
        and database = (select oid from pg_database where datname = current_database()))));
end $$;

-- Makes the transaction durable, even on a server whose commits are not by default.
create function ${space}.begin_writing() returns void
language plpgsql as $$
begin
  if current_setting('transaction_read_only') = 'on' then
    raise read_only_sql_transaction using message = 'the database is read-only';
  elsif current_setting('synchronous_commit') = 'off' then
    perform set_config('synchronous_commit', 'on', true);
  end if;
end $$;

-- Commits what can win. Outcomes is null if a lock was not had in time: then nothing is written.
-- Wary is for when conflicts are likely: it is slower, but a conflict then wastes no work.
create function ${space}.append(
  t ${space}.new_tuples, s ${space}.new_steps, e ${space}.new_entries, c ${space}.new_changes,
  not_before bigint[], not_after bigint[], f ${space}.fences, clock bigint,
  writer bigint, patience_ms int, skip_held boolean, wary boolean,
  out outcomes int[], out n bigint, out current_slot int, out now bigint)
language plpgsql as $$
declare
  state ${space}.state;
  written record;
begin
  perform set_config('lock_timeout', patience_ms::text, true), ${space}.begin_writing(),
          pg_advisory_xact_lock_shared(writer);
  for attempt in 1..8 loop
    begin
      select * into state from ${space}.state;
      current_slot := state.current_slot;
      now := coalesce(clock, ${space}.now());
      outcomes := array_fill(0, array[cardinality(not_after)]);
      if outcomes = '{}' then
        lock table only ${space}.step, only ${space}.feed in row exclusive mode;
        return;
      end if;

      if now < any (not_before) or now >= any (not_after) then
        outcomes := ${space}.marked(outcomes, array(
          select unit from unnest(not_before, not_after) with ordinality w (opens, closes, unit)
          where now < opens or now >= closes)::int[], 3);
      end if;
      if current_slot <> any (t.slot) or current_slot < any (s.slot)
         or state.oldest_slot > any (s.slot) then
        outcomes := ${space}.marked(outcomes, array(
          select unit from ${space}.tuple_rows(t) where slot <> current_slot
          union all
          select unit from ${space}.step_rows(s)
          where slot not between state.oldest_slot and current_slot), 2);
      end if;
      if cardinality(f.name) > 0 then
        outcomes := ${space}.marked(outcomes, ${space}.fenced_units(f), 1);
      end if;
      if attempt > 1 or wary and (cardinality(e.unit) > 0 or false = any (s.alone)) then
        outcomes := ${space}.marked(
          outcomes, ${space}.beaten_units(t, s, e, attempt > 1), 1);
      end if;
      if skip_held and cardinality(s.unit) > 0 then
        outcomes := ${space}.marked(outcomes, ${space}.held_units(s), 4);
      end if;

      written := ${space}.write(
        t, s, e, c, outcomes, wary or attempt > 1, writer, state.history, current_slot);
      outcomes := written.outcomes;
      n := written.n;
      now := ${space}.now();
      return;
    exception
      when unique_violation then continue;
      when lock_not_available or deadlock_detected then exit;
    end;
  end loop;
  outcomes := null;
  now := ${space}.now();
end $$;

-- Commits a unit of at most one tuple and one step, with half the work that append takes to start.
-- A row without an id stands for none, and its numbers are 0.
-- Outcome is null, and nothing is written, if anything but a lost race stands in the way.
create function ${space}.append_lone(
  t ${space}.tuple, s ${space}.step, changes bytea, not_before bigint, not_after bigint,
  fence_name text, fence_number bigint, clock bigint, writer bigint,
  out outcome int, out n bigint, out current_slot int, out now bigint)
language plpgsql set lock_timeout = '50ms' as $$
declare
  state record;
  run bytea[];
  locked text := pg_advisory_xact_lock_shared(writer);
begin
  select history, held.current_slot into state
  from ${space}.state held
  where coalesce(clock, ${space}.now()) between not_before and not_after - 1
    and (t.id is null or t.slot = held.current_slot)
    and (s.tuple_id is null or s.slot between oldest_slot and held.current_slot)
    and not exists (select from ${space}.log where name = fence_name and number = fence_number);
  if not found then
    return;
  elsif current_setting('synchronous_commit') = 'off' then
    perform ${space}.begin_writing();
  end if;

  if s.tuple_id is not null then
    insert into ${space}.step values (s.*) on conflict do nothing;
  end if;
  if found and t.id is not null then
    insert into ${space}.tuple values (t.*);
    run := array[${space}.position_of(t.priority, t.id)];
  end if;
  if found then
    n := nextval('${space}.serial');
    insert into ${space}.feed (
      n, history, xid, writer, slot, changes, size, puts, ranked, endings, run_firsts, run_lasts)
    values (
      n, state.history, pg_current_xact_id()::text::bigint, writer, state.current_slot, changes,
      num_nonnulls(t.id, s.tuple_id), num_nonnulls(t.id), (t.priority <> 0)::int,
      (s.event >= 16)::int, run, run);
  end if;
  outcome := (not found)::int;
  current_slot := state.current_slot;
  now := ${space}.now();
exception when unique_violation or lock_not_available or deadlock_detected then
  return;
end $$;

-- Whether these writers have no append under way. Each holds a shared lock on its writer's id.
create function ${space}.are_idle(writers bigint[]) returns boolean
language plpgsql set lock_timeout = '400ms' as $$
begin
  perform pg_advisory_xact_lock(writer) from unnest(writers) writer;
  return true;
exception when lock_not_available or deadlock_detected then
  return false;
end $$;

-- Writes one unit in a transaction of the application's. Its snapshot may be old, so the
-- partitions alone judge the slots.
create function ${space}.enlist(
  t ${space}.new_tuples, s ${space}.new_steps, e ${space}.new_entries, c ${space}.new_changes,
  not_before bigint[], not_after bigint[], f ${space}.fences, clock bigint, known_slot int,
  out outcome int, out n bigint, out current_slot int, out now bigint)
language plpgsql as $$
declare
  flags int := coalesce(nullif(current_setting('linden.flags', true), ''), '0');
begin
  now := coalesce(clock, ${space}.now());
  if now < not_before[1] or now >= not_after[1] then
    outcome := 3;
    return;
  end if;
  if cardinality(f.name) > 0 then
    perform ${space}.require_no_entry(f.name[1], f.number[1]);
  end if;
  -- Flags for held_units. The server's lock table is small, so a transaction gets only its share.
  if cardinality(s.unit) > 0 then
    perform pg_advisory_xact_lock_shared(hashtext('${space}'), uuid_hash(id))
    from unnest((s.tuple_id)[: 64 - flags]) id;
    perform set_config('linden.flags', least(64, flags + cardinality(s.tuple_id))::text, true);
  end if;
  select written.n into n
  from ${space}.history,
       ${space}.write(t, s, e, c, '{0}', false, null, history.id,
                      (select max(slot) from unnest(t.slot || s.slot || known_slot) slot)) written;
  outcome := 0;
exception
  when unique_violation then
    outcome := 1;
  when check_violation then
    outcome := 2;
    select max(number) into current_slot from ${space}.slot;
end $$;

-- A row here makes its transaction fail at commit, so none is ever kept.
create table ${space}.doom ();

create function ${space}.refuse_commit() returns trigger
language plpgsql as $$
begin
  raise integrity_constraint_violation using
    message = 'this transaction cannot commit, because a Linden claim that it settles was lost',
    constraint = 'linden_claim_was_lost';
end $$;

create constraint trigger linden_claim_was_lost after insert on ${space}.doom
deferrable initially deferred for each row execute function ${space}.refuse_commit();

alter table ${space}.doom enable always trigger linden_claim_was_lost;

create function ${space}.doom_transaction() returns void
language plpgsql as $$
begin
  set constraints ${space}.linden_claim_was_lost deferred;
  insert into ${space}.doom default values;
end $$;
