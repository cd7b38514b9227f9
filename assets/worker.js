// The playground's worker: scores one request, and reports its progress on the way.
// Each reply is the JSON of one `Reply`. The page cancels by ending the worker.
import init, { score } from "../bundle/worker.js";

/** @param {object} reply */
const send = (reply) => postMessage(JSON.stringify(reply));

/** @param {string} source The address of the task's files, from the top of the site. */
async function loadTask(source) {
  const response = await fetch(`../${source}`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${source} answered ${response.status}`);
  return response.text();
}

addEventListener("message", async ({ data }) => {
  try {
    const [task, { resume }] = await Promise.all([loadTask(JSON.parse(data).source), init()]);
    // A promising function runs at once, on a stack of its own.
    globalThis.resumeOnNewStack = WebAssembly.promising?.(resume) ?? resume;
    const scored = score(data, task, (/** @type {string} */ progress) => send({ progress }));
    postMessage(`{"scored":${scored}}`);
  } catch (error) {
    const isTooDeep = /call stack|too much recursion/.test(String(error));
    const advice = "it recurses more deeply than this browser allows. `sysmobench score` can score it.";
    send({ failure: isTooDeep ? advice : String(error) });
  }
});
