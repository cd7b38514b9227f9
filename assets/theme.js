// Applies the reader's theme before the first paint, and works the button that changes it.
// It also tells the styles that JavaScript is on, so that controls hold their place from the start.
"use strict";
{
  const KEY = "sysmobench:theme";
  const root = document.documentElement;
  root.classList.add("js");
  // The page was rendered for an empty query, so it would first flash another view.
  root.classList.toggle("awaiting", location.search !== "");

  // Storage may be blocked. The theme then lasts for one page.
  const withStorage = (/** @type {(storage: Storage) => void} */ use) => {
    try {
      use(localStorage);
    } catch {}
  };

  withStorage((storage) => {
    const theme = storage.getItem(KEY);
    if (theme === "light" || theme === "dark") root.dataset.theme = theme;
  });

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.closest("#theme")) return;
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
  });
}
