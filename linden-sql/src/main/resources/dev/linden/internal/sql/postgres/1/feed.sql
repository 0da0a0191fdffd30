-- Following the feed. Rows do not commit in the order of any number, so a reader remembers which
-- transactions it has seen: those up to a horizon, less the ones that were pending.
-- The horizon is always a feed row's transaction, never the snapshot's xmax, because after a crash
-- the server gives out again the ids of transactions that had written nothing durable.

create function ${space}.unseen(history bigint, horizon bigint, pending bigint[])
returns setof ${space}.feed language sql stable as $$
  select feed.*
  from unnest(pending || horizon + 1) lowest, lateral (
    select * from ${space}.feed
    where feed.history = unseen.history
      and xid between lowest and case when lowest > horizon then 9223372036854775807 else lowest end
    offset 0) feed
$$;

create function ${space}.pending_below(horizon bigint) returns bigint[]
language plpgsql stable as $$
begin
  return array(
    select xid::text::bigint from pg_snapshot_xip(pg_current_snapshot()) xid
    where xid::text::bigint < horizon);
end $$;

-- The last four fields are set in the middle of a window: the rows between two horizons.
create type ${space}.cursor as (
  history bigint, oldest_slot int, horizon bigint, pending bigint[],
  next_horizon bigint, next_pending bigint[], next_n bigint, last_n bigint);

create function ${space}.feed_start(state ${space}.state) returns ${space}.cursor
language sql stable as $$
  select state.history, state.oldest_slot, 0, '{}'::bigint[],
         null::bigint, null::bigint[], null::bigint, null::bigint
$$;

create function ${space}.feed_end(state ${space}.state) returns ${space}.cursor
language plpgsql stable as $$
declare
  here ${space}.cursor := ${space}.feed_start(state);
begin
  here.horizon := greatest(state.forgotten_xid, (
    select xid from ${space}.feed where history = state.history order by xid desc limit 1));
  here.pending := ${space}.pending_below(here.horizon);
  return here;
end $$;

create function ${space}.is_gap(state ${space}.state, here ${space}.cursor) returns boolean
language plpgsql stable as $$
begin
  if here.history is distinct from state.history
     -- The server has gone back in time: a recovery, or a failover that lost commits.
     or here.horizon >= pg_snapshot_xmax(pg_current_snapshot())::text::bigint then
    return true;
  elsif here.oldest_slot = state.oldest_slot then
    return false;
  end if;
  return here.horizon < state.forgotten_xid or exists (
    select from unnest(here.pending) xid
    where xid <= state.forgotten_xid and xid <> all (${space}.pending_below(here.horizon)));
end $$;

-- Feed rows of about 32,000 changes, less the skipped writer's, and then one row that says where it ends.
create function ${space}.follow(state ${space}.state, here ${space}.cursor, skipped bigint)
returns table (changes bytea, lost int[], next text, more boolean, gap boolean)
language plpgsql stable as $$
declare
  resumed boolean := here.next_horizon is not null;
  listed int := 0;
  size int;
  n bigint;
begin
  if pg_is_in_recovery() then
    raise read_only_sql_transaction using
      message = 'the server is a standby, whose snapshots do not say what has committed';
  elsif ${space}.is_gap(state, here) then
    return query select null::bytea, null::int[], ${space}.feed_end(state)::text, false, true;
    return;
  end if;
  here.oldest_slot := state.oldest_slot;

  <<windows>>
  loop
    if not resumed then
      select min(feed.n), max(feed.n), greatest(max(xid), here.horizon, state.forgotten_xid)
      into here.next_n, here.last_n, here.next_horizon
      from ${space}.unseen(here.history, here.horizon, here.pending) feed;
      exit when here.next_n is null and here.next_horizon = here.horizon and here.pending = '{}';
      here.next_pending := ${space}.pending_below(here.next_horizon);
    end if;
    if here.next_n is not null then
      for n, size, changes, lost in
        select feed.n, feed.size, feed.changes, feed.lost from ${space}.feed
        where feed.n between here.next_n and here.last_n
          and history = here.history
          and (xid > here.horizon or xid = any (here.pending))
          and xid <= here.next_horizon and xid <> all (here.next_pending)
          and (writer = skipped) is not true
        order by feed.n
      loop
        here.next_n := n;
        more := listed > 32000;
        exit windows when more;
        listed := listed + size;
        return next;
      end loop;
    end if;
    here.horizon := here.next_horizon;
    here.pending := here.next_pending;
    exit when not resumed;
    resumed := false;
  end loop;

  if more is not true then
    here := (here.history, here.oldest_slot, here.horizon, here.pending, null, null, null, null);
  end if;
  changes := null;
  next := here::text;
  return next;
end $$;
