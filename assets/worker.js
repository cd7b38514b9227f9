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
    const [task] = await Promise.all([loadTask(JSON.parse(data).source), init()]);
    const scored = score(data, task, (/** @type {string} */ progress) => send({ progress }));
    postMessage(`{"scored":${scored}}`);
  } catch (error) {
    send({ failure: String(error) });
  }
});
