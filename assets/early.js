// Keeps what a reader types, moves, presses or drops before a part of the page is hydrated, and does
// it again afterwards. start.js marks a hydrated part with `data-live`, and then sends it "live".
"use strict";
{
  /** @type {{ part: HTMLElement, target: Element, again: () => void }[]} */
  let kept = [];

  /** @param {Event} event @param {(target: any) => (() => void) | undefined} record */
  const keep = (event, record) => {
    const target = event.target instanceof Element && event.target.closest("button, input, select, textarea");
    const part = target && target.closest("[data-view]:not([data-live])");
    const again = part instanceof HTMLElement && record(target);
    if (!again) return;
    // Only the last value of a field counts, but each press of a button does.
    if (event.type === "input") kept = kept.filter((earlier) => earlier.target !== target);
    kept.push({ part, target, again });
    part.dataset.wanted = "";
  };

  /** @param {HTMLInputElement} field */
  const recordValue = (field) => {
    const { value, checked } = field;
    return () => {
      if (field.type !== "file") Object.assign(field, { value, checked });
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    };
  };

  /** @param {DragEvent} event */
  const recordDrop = (event) => (/** @type {Element} */ target) => {
    const dataTransfer = new DataTransfer();
    for (const file of event.dataTransfer?.files ?? []) dataTransfer.items.add(file);
    if (dataTransfer.files.length === 0) return;
    event.preventDefault();
    return () => void target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };

  const replay = () => {
    const due = kept.filter(({ part }) => "live" in part.dataset);
    kept = kept.filter((entry) => !due.includes(entry));
    for (const { again } of due) again();
  };

  addEventListener("input", (event) => keep(event, recordValue), true);
  addEventListener("drop", (event) => keep(event, recordDrop(event)), true);
  addEventListener("click", (event) => keep(event, (target) => target.matches("button") && (() => target.click())), true);
  addEventListener("live", replay);
  // Hydration empties the fields, and a key that was pressed meanwhile comes before "live" does.
  addEventListener("beforeinput", replay, true);
}
