-- Deferred, so that a commit can fail.
create table invoice (
  id uuid primary key,
  customer text not null unique deferrable initially deferred
);

-- Whether Linden came first, which it must not.
create table start_up as select to_regnamespace('linden') is not null as had_space;
