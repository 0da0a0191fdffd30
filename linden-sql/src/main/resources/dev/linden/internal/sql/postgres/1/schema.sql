-- "If not exists" would need the right to create a schema even where it does exist.
do $$
begin
  if not exists (select from pg_namespace where nspname = '${space}') then
    create schema ${space};
  end if;
end $$;
