-- Turning the ring. Each partition has a CHECK, named guard, that admits only its slot's rows.

create function ${space}.guard(kind text, place int, slot int) returns void
language plpgsql as $$
begin
  execute format(
    'alter table ${space}.%I drop constraint guard, add constraint guard check (%s) not valid',
    kind || '_' || place, coalesce('slot = ' || slot, 'false'));
end $$;

create function ${space}.open_slot(number int) returns void
language plpgsql as $$
declare
  place int := number % (select places from ${space}.ring);
begin
  perform ${space}.guard(kind, place, number)
  from unnest('{tuple,step,feed,checkpoint}'::text[]) kind;
  insert into ${space}.slot (number, place) values (number, place);
end $$;

create function ${space}.add_place(place int) returns void
language plpgsql as $$
declare
  kind text;
begin
  foreach kind in array '{tuple,step,feed,checkpoint}'::text[] loop
    execute format(
      'create table ${space}.%1$s_%2$s partition of ${space}.%1$s (constraint guard check (false))
       for values in (%2$s)', kind, place);
  end loop;
  execute format($indexes$
    alter table ${space}.tuple_%1$s add primary key (id);
    create index tuple_%1$s_ranked on ${space}.tuple_%1$s (${space}.position_of(priority, id))
      where priority <> 0;
    create index tuple_%1$s_timed on ${space}.tuple_%1$s (id) where due <> 0 or expires <> 0;
    alter table ${space}.step_%1$s add primary key (tuple_id, number);
    create index on ${space}.feed_%1$s (n);
    create index on ${space}.feed_%1$s (history, xid);
    create index on ${space}.checkpoint_%1$s (history, n);
  $indexes$, place);
end $$;

create function ${space}.seal(slot int) returns boolean
language plpgsql security definer
set search_path = pg_catalog, pg_temp set lock_timeout = '50ms' as $$
declare
  state ${space}.state;
begin
  if not pg_try_advisory_xact_lock(hashtextextended('${space}.ring', 0)) then
    return false;
  end if;
  select * into state from ${space}.state;
  if slot <> state.current_slot or slot + 1 - state.oldest_slot >= state.places then
    return false;
  end if;
  lock table ${space}.slot;
  -- No put is without a signature, so this admits only what erase writes.
  execute format($guard$
    alter table ${space}.tuple_%s drop constraint guard, add constraint guard
    check (s0 | s1 | s2 | s3 = 0 and tags = '{"erased":true}') not valid
  $guard$, slot % state.places);
  perform ${space}.open_slot(slot + 1);
  return true;
exception when lock_not_available or deadlock_detected then
  return false;
end $$;

create function ${space}.recycle(slot int) returns boolean
language plpgsql security definer
set search_path = pg_catalog, pg_temp set lock_timeout = '50ms' as $$
declare
  state ${space}.state;
  oldest_place int;
  unfinished boolean;
  kind text;
begin
  if not pg_try_advisory_xact_lock(hashtextextended('${space}.ring', 0)) then
    return false;
  end if;
  select * into state from ${space}.state;
  if slot <> state.oldest_slot or slot = state.current_slot then
    return false;
  end if;
  oldest_place := slot % state.places;

  -- This can take long, and needs no lock: the seal waited out the last put, the guard admits no
  -- more, and an ending is for good.
  execute format(
    'select count(*) > 0 from ${space}.tuple_%1$s where not exists (
       select from ${space}.step_%1$s where tuple_id = id and event >= 16)', oldest_place)
  into unfinished;
  if unfinished then
    return false;
  end if;

  lock table ${space}.slot;
  foreach kind in array '{tuple,step,feed,checkpoint}'::text[] loop
    perform ${space}.guard(kind, oldest_place, null);
  end loop;
  update ${space}.ring
  set forgotten_history = state.history,
      forgotten_xid = greatest(state.forgotten_xid, (
        select max(xid) from ${space}.feed where place = oldest_place and history = state.history));
  execute format(
    'truncate ${space}.tuple_%1$s, ${space}.step_%1$s, ${space}.feed_%1$s, ${space}.checkpoint_%1$s',
    oldest_place);
  delete from ${space}.slot where place = oldest_place;
  return true;
exception when lock_not_available or deadlock_detected then
  return false;
end $$;

revoke execute on function ${space}.seal, ${space}.recycle from public;

insert into ${space}.ring (places) values (8);
select ${space}.add_place(generate_series(0, places - 1)) from ${space}.ring;
select ${space}.open_slot(0);
