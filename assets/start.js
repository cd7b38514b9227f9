// Loads the page's bundle and its data side by side, then hydrates #app. The part #lazy is
// right as it was rendered until the view changes, so it is loaded only then.
// If a request fails, the pre-rendered page stays, under a notice that offers to try again.

/** @param {string | URL} address */
async function request(address) {
  // File names carry no hash, so a cached copy must be checked against the server's.
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

/** @param {HTMLElement} part */
async function hydrate(part) {
  const { bundle, view, source = "" } = part.dataset;
  part.ariaBusy = "true";
  const [module, binary, data] = await Promise.all([
    import(`../bundle/${bundle}.js`),
    request(new URL(`../bundle/${bundle}_bg.wasm`, import.meta.url)),
    request(source).then((response) => response.text()),
  ]);
  await module.default({ module_or_path: binary });
  module.start(view, data);
  part.dataset.live = "";
  // By the next task, the view has caught up with the query.
  await new Promise((resolve) => setTimeout(resolve));
  part.ariaBusy = null;
  part.dispatchEvent(new Event("live", { bubbles: true }));
}

/** @param {HTMLElement} part */
function hydrateWhenNeeded(part) {
  const waiting = new AbortController();
  const { signal } = waiting;
  const start = () => {
    waiting.abort();
    return hydrate(part).catch(showFailure);
  };
  // early.js marks a part whose controls were used. The page of an entry is that of one board.
  const asksForView = (/** @type {string} */ key) => key !== "board" || !part.dataset.subject;
  const startIfNeeded = () => {
    const keys = [...new URLSearchParams(location.search).keys()];
    if ("wanted" in part.dataset || keys.some(asksForView)) return start();
  };
  for (const type of ["click", "viewchange", "popstate"]) addEventListener(type, startIfNeeded, { signal });
  return startIfNeeded();
}

/** @param {unknown} error */
function showFailure(error) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("failure"));
  if (!notice.hidden) return;
  const cause = error instanceof Error ? error.message : error;
  notice.querySelector("span")?.append(` (${cause})`);
  // A browser remembers a failed import for the life of the page. The address keeps the view.
  notice.querySelector("button")?.addEventListener("click", () => location.reload());
  notice.hidden = false;
}

try {
  const [app, lazy] = ["app", "lazy"].map((id) => document.getElementById(id));
  try {
    if (app) await hydrate(app);
    else if (lazy) await hydrateWhenNeeded(lazy);
  } finally {
    // After a failure the rendered view stays, and a screen reader must not wait for another.
    if (app) app.ariaBusy = null;
    document.documentElement.classList.remove("awaiting");
  }
  if (app && lazy) await hydrateWhenNeeded(lazy);
  document.body.dataset.hydrated = "";
} catch (error) {
  showFailure(error);
}
