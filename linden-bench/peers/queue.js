// The tasks of a queue in Node: those of QueueTasks.java, asked and answered as in Dialogue.java.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Tally, now } from "./tally.js";

const BATCH = 1000;
const WINDOW = 20_000;
const MOST_STEADY_JOBS = 500_000_000;
const INTERVAL_MILLIS = 10_000;

const rate = (count, start, end = now()) => (count * 1000) / (end - start);
const payloads = (first, end) => Array.from({ length: end - first }, (_, i) => ({ n: first + i }));

function tasks(queue) {
  let listener;

  async function expect(count) {
    const found = await queue.unfinished();
    if (found !== count) throw new Error(`${found} jobs are unfinished, not ${count}`);
  }

  async function work(tally) {
    await queue.work(({ n }) => tally.ran(n));
  }

  async function finish(tally, count) {
    await tally.await(count);
    await queue.finish();
    const end = now();
    tally.expectOnce(count);
    await expect(0);
    return end;
  }

  return {
    expect,
    close: queue.close,

    async put(count) {
      const start = now();
      for (let first = 0; first < count; first += BATCH) {
        await queue.putAll(payloads(first, Math.min(count, first + BATCH)));
      }
      return { rate: rate(count, start) };
    },

    async drain(count) {
      await queue.query("vacuum analyze"); // Their plans are better with statistics.
      const tally = new Tally(count);
      const start = now();
      await work(tally);
      const end = await finish(tally, count);
      return { rate: rate(count, start, end), rateUnderWay: rate(count - 1, tally.firstRun, end) };
    },

    async singles(count, callers) {
      const tally = new Tally(count);
      let next = 0;
      const caller = async () => {
        while (next < count) await queue.put({ n: next++ });
      };
      await work(tally);
      const start = now();
      await Promise.all(Array.from({ length: callers }, caller));
      return { rate: rate(count, start), doneRate: rate(count, start, await finish(tally, count)) };
    },

    async steady(seconds) {
      const tally = new Tally(MOST_STEADY_JOBS);
      const rates = [];
      await work(tally);
      const start = now();
      let put = 0;
      for (let passed = 0; passed < seconds * 1000; ) {
        passed = Math.min(seconds * 1000, passed + INTERVAL_MILLIS);
        const [since, before] = [now(), tally.runs];
        for (; now() - start < passed; put += BATCH) {
          await tally.await(put - WINDOW);
          await queue.putAll(payloads(put, put + BATCH));
        }
        rates.push(rate(tally.runs - before, since));
      }
      return { rate: rate(put, start, await finish(tally, put)), rates };
    },

    async listen(count) {
      listener = { tally: new Tally(count), starts: new Array(count) };
      await queue.work(({ n }) => {
        listener.starts[n] = now();
        listener.tally.ran(n);
      });
    },

    async send(first, end, pauseMillis) {
      const times = [];
      for (let n = first; n < end; n++) {
        if (pauseMillis > 0) await sleep(pauseMillis);
        times.push(now());
        await queue.put({ n });
      }
      return { times };
    },

    async heard(count) {
      await listener.tally.await(count);
      if (count === listener.starts.length) await finish(listener.tally, count);
      return { times: listener.starts.slice(0, count) };
    },
  };
}

/** `open` is given a connection string and the settings, which are the script's argument. */
export async function holdDialogue(open) {
  let current;
  for await (const line of createInterface({ input: process.stdin })) {
    const [task, ...args] = line.split("\t");
    let figures;
    if (task === "open") {
      current = tasks(await open(args[0].replace(/^jdbc:/, ""), JSON.parse(process.argv[2])));
    } else {
      figures = await current[task](...args.map(Number));
    }
    console.log(JSON.stringify(figures ?? {}));
  }
  process.exit();
}
