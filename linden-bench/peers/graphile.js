// One trial of Graphile Worker. Prints its figure, or fails if a job was lost or ran twice.
// Arguments: put|drain URL COUNT SETTINGS
import { Logger, makeWorkerUtils, run } from "graphile-worker";

const [task, connectionString, countText, settings] = process.argv.slice(2);
const count = Number(countText);
const BATCH = 1000;
const logger = new Logger(() => (level, message) => {
  if (level === "error") console.error(message);
});
const preset = { worker: { connectionString, logger, ...JSON.parse(settings) } };
const utils = await makeWorkerUtils({ preset });
await utils.migrate();

const query = (sql) => utils.withPgClient(async (client) => (await client.query(sql)).rows);
const rate = (start) => count / ((performance.now() - start) / 1000);

async function expectLeft(expected) {
  const [{ left }] = await query("select count(*)::int as left from graphile_worker._private_jobs");
  if (left !== expected) throw new Error(`${left} jobs are left, not ${expected}`);
}

async function put() {
  const start = performance.now();
  for (let first = 0; first < count; first += BATCH) {
    const length = Math.min(BATCH, count - first);
    await utils.addJobs(Array.from({ length }, (_, i) => ({ identifier: "noop", payload: { n: first + i } })));
  }
  const figure = rate(start);
  await expectLeft(count);
  return figure;
}

async function drain() {
  await query("vacuum analyze"); // Its plans are better with statistics.
  const runs = new Uint8Array(count);
  const { promise: allRan, resolve } = Promise.withResolvers();
  let ran = 0;
  const noop = ({ n }) => {
    runs[n]++;
    if (++ran === count) resolve();
  };
  const start = performance.now();
  const runner = await run({ preset, taskList: { noop }, noHandleSignals: true });
  await allRan;
  await runner.stop(); // Returns once the completions are committed.
  const figure = rate(start);
  if (runs.some((times) => times !== 1)) throw new Error("a job did not run exactly once");
  await expectLeft(0);
  return figure;
}

console.log(await { put, drain }[task]());
await utils.release();
