// Graphile Worker as a queue. The settings are those of its `worker` preset.
import { Logger, makeWorkerUtils, run } from "graphile-worker";
import { holdDialogue } from "./queue.js";

const logger = new Logger(() => (level, message) => {
  if (level === "error") console.error(message);
});

await holdDialogue(async (connectionString, settings) => {
  const preset = { worker: { connectionString, logger, ...settings } };
  const utils = await makeWorkerUtils({ preset });
  await utils.migrate();
  const query = (sql) => utils.withPgClient(async (client) => (await client.query(sql)).rows);
  let runner;
  return {
    query,
    put: (payload) => utils.addJob("noop", payload),
    putAll: (payloads) => utils.addJobs(payloads.map((payload) => ({ identifier: "noop", payload }))),
    async work(noop) {
      runner = await run({ preset, taskList: { noop }, noHandleSignals: true });
    },
    finish: () => runner.stop(),
    unfinished: async () => (await query("select count(*)::int from graphile_worker._private_jobs"))[0].count,
    close: async () => void (await utils.release()),
  };
});
