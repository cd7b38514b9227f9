// Loads the page's bundle and its data side by side, then hydrates #app.
// If either fails, the pre-rendered page stays, under a notice that offers to try again.

/** @param {string | URL} address */
async function request(address) {
  // File names carry no hash, so a cached copy must be checked against the server's.
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

/** @param {DOMStringMap} app */
async function start({ bundle, view, source = "" }) {
  const [module, binary, data] = await Promise.all([
    import(`../bundle/${bundle}.js`),
    request(new URL(`../bundle/${bundle}_bg.wasm`, import.meta.url)),
    request(source).then((response) => response.text()),
  ]);
  await module.default({ module_or_path: binary });
  module.start(view, data);
  // By the next task, the view has caught up with the query.
  setTimeout(() => (document.body.dataset.hydrated = ""));
}

/** @param {unknown} error */
function showFailure(error) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("failure"));
  const cause = error instanceof Error ? error.message : error;
  notice.querySelector("span")?.append(` (${cause})`);
  // A browser remembers a failed import for the life of the page. The address keeps the view.
  notice.querySelector("button")?.addEventListener("click", () => location.reload());
  notice.hidden = false;
}

start(/** @type {HTMLElement} */ (document.getElementById("app")).dataset).catch(showFailure);
