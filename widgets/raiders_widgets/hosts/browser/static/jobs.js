// Runs slow work in helpers: workers with a Python of their own, since Pyodide has no threads.
//
// Each costs memory, so there is one, and a second only while a quick job would wait behind a long one.
const MOST_HELPERS = 2;
const QUICK_WAIT_MS = 1500;
// How long a cancelled job may run on. Most end sooner than a new helper would start.
const GRACE_MS = 2000;
const STARTING_MS = 180000;
const IDLE_MS = 300000;
const SPARE_IDLE_MS = 15000;

const isAtLength = ({ job }) => job && !job.isQuick && !job.isCancelled;

// `tell` is given the name of a method of Python's Tab, and its values.
export function jobRunner(tell) {
  const helpers = new Set();
  let waiting = [];
  let impatience = 0;

  function take(mayBeLong) {
    const job = waiting.find((each) => each.isQuick) ?? (mayBeLong ? waiting[0] : undefined);
    waiting = waiting.filter((each) => each !== job);
    return job;
  }

  function after(helper, ms, call) {
    clearTimeout(helper.timer);
    helper.timer = setTimeout(call, ms);
  }

  function dismiss(helper, isTooSlow) {
    clearTimeout(helper.timer);
    helper.worker.terminate();
    helpers.delete(helper);
    if (helper.job && !helper.job.isCancelled) tell("fail", helper.job.number, isTooSlow);
    handOut();
  }

  function rest(helper) {
    helper.job = null;
    // Of two that rest together, the one that is left is no longer spare.
    after(helper, SPARE_IDLE_MS, () => (helpers.size > 1 ? dismiss(helper) : after(helper, IDLE_MS, () => dismiss(helper))));
    handOut();
  }

  function hear(helper, { ready, counted, result, failed }) {
    const { job } = helper;
    if (!helpers.has(helper)) return;
    // A helper that can't start costs a job, or it would be started again for ever.
    if (failed && !helper.isReady) helper.job = take(true);
    if (failed) return dismiss(helper, false);
    if (counted && !job.isCancelled) tell("count", job.number, ...counted);
    if (result && !job.isCancelled) tell("end", job.number, result);
    if (ready) helper.isReady = true;
    if (ready || result) rest(helper);
  }

  function hire() {
    const worker = new Worker(new URL("helper.js", import.meta.url), { type: "module" });
    const helper = { worker, isReady: false, job: null };
    worker.onmessage = ({ data }) => hear(helper, data);
    worker.onerror = (event) => (event.preventDefault(), hear(helper, { failed: true }));
    helpers.add(helper);
    after(helper, STARTING_MS, () => hear(helper, { failed: true }));
  }

  function handOut() {
    for (const helper of helpers) {
      // Long jobs go one at a time, so that a spare helper stays free, and then leaves.
      const job = helper.isReady && !helper.job && take(![...helpers].some(isAtLength));
      if (!job) continue;
      helper.job = job;
      helper.worker.postMessage(job.work);
      after(helper, 1000 * job.seconds, () => dismiss(helper, true));
    }
    if (waiting.length && !helpers.size) hire();
    clearTimeout(impatience);
    const isHeldUp = waiting.some((job) => job.isQuick) && [...helpers].every(isAtLength);
    if (isHeldUp && helpers.size < MOST_HELPERS) impatience = setTimeout(hire, QUICK_WAIT_MS);
  }

  return {
    start(number, work, seconds, isQuick) {
      waiting.push({ number, work, seconds, isQuick });
      handOut();
    },
    cancel(number) {
      waiting = waiting.filter((job) => job.number !== number);
      for (const helper of helpers) {
        if (helper.job?.number !== number) continue;
        helper.job.isCancelled = true;
        after(helper, GRACE_MS, () => dismiss(helper));
      }
      handOut();
    },
  };
}
