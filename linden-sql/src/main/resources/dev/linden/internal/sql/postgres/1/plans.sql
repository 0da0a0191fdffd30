-- A function keeps the plans that it made first, perhaps for empty tables with no statistics.
-- These settings leave it only the plans that are right at every size.
do $$
declare
  name text;
begin
  foreach name in array
    '{append,feed_end,follow,tidy,scan,dead_spans,page_end,find,unfinished_ids,
      steps,alarms,entries,entries_at,last_entries,prune,erase,content}'::text[]
  loop
    execute format(
      'alter function ${space}.%I
         set plan_cache_mode = force_generic_plan set jit = off set work_mem = ''16MB''
         set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off
         set enable_memoize = off', name);
  end loop;
end $$;

alter function ${space}.append_lone
  set plan_cache_mode = force_generic_plan set jit = off set enable_seqscan = off;
alter function ${space}.tidy set enable_hashagg = off;
alter function ${space}.dead_spans set enable_hashagg = off;
alter function ${space}.unfinished_ids set enable_hashagg = off;
alter function ${space}.enlist set plan_cache_mode = force_generic_plan;
