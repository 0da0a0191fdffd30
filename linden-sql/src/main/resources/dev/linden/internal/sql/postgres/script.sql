-- The parts of a printed schema that are in no migration.

-- name: record migration
insert into ${space}.migration (version) values (%s);

-- name: grant
-- The role can only read and append. It turns the ring, prunes and erases through functions.
grant usage on schema ${space} to %1$s;
grant select on
  ${space}.migration, ${space}.history, ${space}.ring, ${space}.slot, ${space}.state,
  ${space}.tuples, ${space}.steps, ${space}.dead_letters
to %1$s;
grant select, insert on
  ${space}.tuple, ${space}.step, ${space}.feed, ${space}.checkpoint, ${space}.log, ${space}.blob
to %1$s;
grant insert on ${space}.doom to %1$s;
grant usage on sequence ${space}.serial to %1$s;
grant execute on all functions in schema ${space} to %1$s;
