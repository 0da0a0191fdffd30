-- Putting a tuple from SQL, in the caller's transaction. In READ COMMITTED it starts no
-- subtransaction, since a trigger may call it for a million rows.

-- Whether each statement sees all that has committed.
create function ${space}.sees_latest() returns boolean
language sql stable as $$ select current_setting('transaction_isolation') like 'read %' $$;

-- The current slot, which then cannot be sealed until the transaction ends.
create function ${space}.hold_slot() returns int
language plpgsql as $$
begin
  lock table ${space}.slot in access share mode;
  if ${space}.sees_latest() then
    return (select max(number) from ${space}.slot);
  end if;
  -- The snapshot may be older than the slot, but the catalog is read past it.
  return (select max(substring(pg_get_partition_constraintdef(relid) from 'slot = ([0-9]+)')::int)
          from pg_partition_tree('${space}.tuple'));
end $$;

-- A UUIDv7: the time to a fraction of a millisecond, and then random bits.
create function ${space}.new_id(now bigint) returns uuid
language sql volatile as $$
  select encode(int8send(((now / 1000) << 16) + x'7000'::int + now % 1000 * 4096 / 1000)
                || substring(uuid_send(gen_random_uuid()) from 9), 'hex')::uuid
$$;

-- Starts a log, unless it has been started. Waits for an open transaction that has done so.
create function ${space}.start_log(log_name text, first_body bytea) returns boolean
language plpgsql as $$
begin
  if ${space}.sees_latest() then
    insert into ${space}.log (name, number, body) values (log_name, 0, first_body)
    on conflict do nothing;
    return found;
  end if;
  -- Here "on conflict" would fail the transaction over an entry that is newer than its snapshot.
  begin
    insert into ${space}.log (name, number, body) values (log_name, 0, first_body);
    return true;
  exception when unique_violation then
    return false;
  end;
end $$;

-- Takes the key for the tuple if it is free, and gives its holder: null, if the snapshot is too old
-- to show that. A key's log starts with its holder's id, and is closed by that tuple's ending.
create function ${space}.take_key(key text, id uuid) returns uuid
language plpgsql as $$
declare
  log_name text := 'key/' || encode(sha256(convert_to(key, 'UTF8')), 'hex');
  last ${space}.log;
begin
  while not ${space}.start_log(log_name, convert_to(id::text, 'UTF8')) loop
    select * into last from ${space}.last_entries(array[log_name]);
    if last.closes and last.expires <= ${space}.now() then
      -- Keeps prune out, which might otherwise delete the log's new start along with the old.
      perform pg_advisory_xact_lock_shared(hashtextextended('${space}.log', 0));
      delete from ${space}.log where name = log_name and body = last.body;
    elsif found or not ${space}.sees_latest() then
      return convert_from(last.body, 'UTF8')::uuid;
    end if;
  end loop;
  return id;
end $$;

-- Writes a tuple and its feed row. A signature of all ones passes every mask, and leaves the
-- matching to the nodes.
create function ${space}.write_put(t ${space}.tuple) returns void
language plpgsql as $$
declare
  run bytea[] := array[${space}.position_of(t.priority, t.id)];
begin
  t.s0 := -1; t.s1 := -1; t.s2 := -1; t.s3 := -1;
  insert into ${space}.tuple select (t).*;
  insert into ${space}.feed (
    n, history, xid, slot, size, puts, ranked, endings, run_firsts, run_lasts, changes)
  select nextval('${space}.serial'), history.id, pg_current_xact_id()::text::bigint, t.slot,
         1, 1, (t.priority <> 0)::int, 0, run, run,
         -- The id; event 0, flagged as having both times; the slot; step 0; and so on.
         uuid_send(t.id) || '\x0003'::bytea || int4send(t.slot) || int4send(0) || int8send(t.due)
           || int8send(t.expires) || int4send(t.priority) || decode(repeat('ff', 32), 'hex')
  from ${space}.history;
end $$;

-- Gives the tuple's id, or that of the tuple which holds its key. A null option has its default.
create function ${space}.put(
  tags jsonb, data jsonb default null,
  priority int default null, delay interval default null, ttl interval default null,
  attempts int default null, key text default null, ephemeral boolean default null,
  backoff interval default null, lease interval default null, timeout interval default null,
  prefer text[] default null, patience interval default null, affinity text default null)
returns uuid language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
  t ${space}.tuple;
  holder uuid;
begin
  perform ${space}.check_content(tags, data);
  t.tags := ${space}.compact(tags);
  t.data := ${space}.compact(data);
  perform ${space}.require_size(octet_length(concat(t.tags, t.data))),
          ${space}.require(attempts >= 1, 'attempts must be at least 1');
  t.policy := nullif(json_strip_nulls(json_build_object(
    'ttl', ${space}.duration('ttl', ttl, false),
    'ephemeral', nullif(ephemeral, false),
    'delay', ${space}.duration('delay', delay, true),
    'priority', nullif(priority, 0),
    'attempts', attempts,
    'backoff', ${space}.duration('backoff', backoff, true),
    'lease', ${space}.duration('lease', lease, false),
    'timeout', ${space}.duration('timeout', timeout, false),
    'key', ${space}.label('key', key),
    'prefer', ${space}.workers(prefer),
    'patience', ${space}.duration('patience', patience, true),
    'affinity', ${space}.label('affinity', affinity)))::text, '{}');

  t.slot := ${space}.hold_slot();
  t.put_at := ${space}.now();
  t.put_by := session_user;
  t.id := ${space}.new_id(t.put_at);
  t.priority := coalesce(priority, 0);
  t.due := coalesce(t.put_at + nullif(${space}.micros(delay), 0), 0);
  t.expires := coalesce(greatest(t.put_at, t.due) + ${space}.micros(ttl), 0);
  holder := case when key is null then t.id else ${space}.take_key(key, t.id) end;
  if holder = t.id then
    perform ${space}.write_put(t);
  end if;
  return holder;
end $$;

revoke execute on function ${space}.put from public;
