// Makes links lead to what the reader expects: a link to a page that has a view keeps the reader's
// view, and a link to something that is folded opens the folds around it.

const VIEW_KEYS = ["board", "specs", "runs", "weights", "systems"];
const top = new URL("..", import.meta.url).href;

/** Each link's address as it was rendered, and as it was last made here. */
const addresses = new WeakMap();

/** Pages redraw their links, so each gets the view when it is about to be used.
 * @param {Event} event */
function keepView({ target }) {
  const link = target instanceof Element && target.closest("a[href]");
  if (!(link instanceof HTMLAnchorElement)) return;
  const known = addresses.get(link);
  const rendered = known?.made === link.href ? known.rendered : link.href;
  const url = new URL(rendered);
  const hasView = ["index.html", "compare.html", "models/"].some((page) => rendered.startsWith(top + page));
  if (!hasView || url.hash) return;
  for (const [key, value] of new URLSearchParams(location.search)) {
    if (VIEW_KEYS.includes(key) && !url.searchParams.has(key)) url.searchParams.set(key, value);
  }
  link.href = url.href.replaceAll("%2C", ",");
  addresses.set(link, { rendered, made: link.href });
}

/** @param {string} hash */
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  let wasFolded = false;
  for (let part = target; part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement && !part.open) wasFolded = part.open = true;
  }
  if (wasFolded) target?.scrollIntoView();
}

for (const type of ["pointerover", "focusin", "click"]) addEventListener(type, keepView, true);
addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a[href^='#']");
  if (link instanceof HTMLAnchorElement) unfold(link.hash);
});
for (const type of ["hashchange", "live"]) addEventListener(type, () => unfold(location.hash));
unfold(location.hash);
