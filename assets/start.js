// Loads the page's bundle and its data side by side, then hydrates #app. A second part, #lazy, is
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
  // By the next task, the view has caught up with the query.
  await new Promise((resolve) => setTimeout(resolve));
  part.ariaBusy = null;
}

/** @param {HTMLElement} part */
function hydrateWhenNeeded(part) {
  const waiting = new AbortController();
  const { signal } = waiting;
  const start = () => {
    waiting.abort();
    return hydrate(part).catch(showFailure);
  };
  /** @param {Event} event */
  const pressAgain = ({ target }) => {
    if (target instanceof HTMLButtonElement) start().then(() => target.click());
  };
  part.addEventListener("click", pressAgain, { signal });
  addEventListener("viewchange", start, { signal });
  addEventListener("popstate", () => location.search && start(), { signal });
  return location.search && start();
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
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  try {
    await hydrate(app);
  } finally {
    // After a failure the rendered view stays, and a screen reader must not wait for another.
    app.ariaBusy = null;
    document.documentElement.classList.remove("awaiting");
  }
  const lazy = document.getElementById("lazy");
  if (lazy) await hydrateWhenNeeded(lazy);
  document.body.dataset.hydrated = "";
} catch (error) {
  showFailure(error);
}
