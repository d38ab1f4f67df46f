// A worker that runs slow work for jobs.js, one job at a time.
import { startPython } from "./python.js";

const COUNT_MS = 500;
let counted = 0;

function count(done, total) {
  if (Date.now() - counted < COUNT_MS) return;
  counted = Date.now();
  postMessage({ counted: [done, total] });
}

startPython()
  .then((pyodide) => {
    const { run } = pyodide.pyimport("raiders_widgets.hosts.browser.helper");
    onmessage = ({ data }) => {
      const work = pyodide.toPy(data);
      const result = run(work, count);
      postMessage({ result: result.toJs() });
      for (const proxy of [work, result]) proxy.destroy();
    };
    postMessage({ ready: true });
  })
  .catch((error) => (console.error(error), postMessage({ failed: true })));
