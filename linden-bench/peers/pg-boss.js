// pg-boss as a queue. The settings are the options of its constructor, its queue and its worker.
import { PgBoss } from "pg-boss";
import { holdDialogue } from "./queue.js";

await holdDialogue(async (connectionString, settings) => {
  const boss = new PgBoss({ connectionString, ...settings.boss });
  boss.on("error", console.error);
  await boss.start();
  await boss.createQueue("noop", settings.queue);
  const query = async (sql) => (await boss.getDb().executeSql(sql)).rows;
  return {
    query,
    put: (data) => boss.send("noop", data),
    putAll: (payloads) => boss.insert("noop", payloads.map((data) => ({ data }))),
    work: (handler) =>
      boss.work("noop", settings.work ?? {}, async (jobs) => jobs.forEach((job) => handler(job.data))),
    finish: () => boss.offWork("noop", { wait: true }),
    unfinished: async () =>
      (await query("select count(*)::int from pgboss.job where name = 'noop' and state <> 'completed'"))[0].count,
    close: () => boss.stop(),
  };
});
