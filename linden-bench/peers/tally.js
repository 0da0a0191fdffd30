const PATIENCE_MILLIS = 60_000;

/** Milliseconds on the system's monotonic clock, which the processes of a machine share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

/** Which jobs have run, by their numbers from 0, as in Tally.java. */
export class Tally {
  runs = 0;
  firstRun;
  #seen;
  #awaited;
  #reached;

  constructor(capacity) {
    this.#seen = new Uint8Array(capacity);
  }

  ran(job) {
    this.#seen[job] = 1;
    if (++this.runs === 1) this.firstRun = now();
    if (this.runs === this.#awaited) this.#reached();
  }

  async await(count) {
    this.#awaited = count;
    for (let before = this.runs; before < count; before = this.runs) {
      const { promise, resolve } = Promise.withResolvers();
      const timer = setTimeout(resolve, PATIENCE_MILLIS);
      this.#reached = resolve;
      await promise;
      clearTimeout(timer);
      if (this.runs === before) throw new Error(`jobs were lost: only ${before} of ${count} ran`);
    }
  }

  expectOnce(count) {
    const missing = this.#seen.subarray(0, count).indexOf(0);
    if (missing >= 0) throw new Error(`job ${missing} never ran`);
    if (this.runs !== count) throw new Error(`${count} jobs ran ${this.runs} times`);
  }
}
