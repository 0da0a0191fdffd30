-- Blanks those of the tuples that are finished, in every slot. Nothing else changes their rows.
create function ${space}.erase(ids uuid[]) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
  finished uuid[];
begin
  perform ${space}.begin_writing() from ${space}.state;
  -- Two erasers take turns, or they could deadlock.
  perform pg_advisory_xact_lock(hashtextextended('${space}.erase', 0));
  finished := array(
    select tuple_id from ${space}.step where tuple_id = any (ids) and event between 16 and 19);
  update ${space}.tuple
  set tags = '{"erased":true}', data = null, policy = null, s0 = 0, s1 = 0, s2 = 0, s3 = 0
  where id = any (finished);
  update ${space}.step set error = null where tuple_id = any (finished) and error is not null;
end $$;

revoke execute on function ${space}.erase from public;

-- Empties the earlier entries of a board's log, which hold the schedules that have been removed.
create function ${space}.blank(log_name text, first_kept bigint) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
  perform ${space}.begin_writing() from ${space}.state;
  perform pg_advisory_xact_lock(hashtextextended('${space}.erase', 0));
  update ${space}.log set body = ''
  where name = log_name and number < first_kept and starts_with(name, 'board/') and body <> '';
end $$;

revoke execute on function ${space}.blank from public;
