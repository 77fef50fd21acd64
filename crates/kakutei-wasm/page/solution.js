// One puzzle in the step viewer, in place of the table.

import { byId, messageOf } from "./dom.js";
import { run } from "./jobs.js";

/** @import { ScaleName, Walkthrough } from "kakutei/manual" */

const scale = byId("scale", HTMLSelectElement);
const timeout = byId("timeout", HTMLSelectElement);

let job = new AbortController();
/** Where the reader was in the table. */
let place = { focused: document.activeElement, top: 0 };

/**
 * @param {string} puzzle
 * @param {number} number
 */
export function openSolution(puzzle, number) {
  place = { focused: document.activeElement, top: scrollY };
  history.pushState({ puzzle, number }, "");
  follow();
}

/** Shows what the history says, so that the browser's Back returns to the table. */
function follow() {
  job.abort();
  const isOpen = Boolean(history.state?.puzzle);
  byId("home").hidden = isOpen;
  byId("solution").hidden = !isOpen;
  scrollTo(0, isOpen ? 0 : place.top);
  const focused = isOpen ? byId("solution-heading") : place.focused;
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  if (isOpen) void show();
}

async function show() {
  job.abort();
  const [{ signal }, { puzzle, number }] = [(job = new AbortController()), history.state];
  byId("viewer").hidden = true;
  byId("solution-heading").textContent = `Puzzle ${number}`;
  byId("solution-state").textContent = "Finding the steps…";
  try {
    const options = { scale: /** @type {ScaleName} */ (scale.value || "se"), timeout: Number(timeout.value), timeLimit: Infinity };
    const walkthrough = await run("explain", [puzzle, options], { signal });
    byId("solution-state").textContent = summary(walkthrough);
    if (walkthrough.grid) {
      byId("viewer").hidden = false;
      openWalkthrough(walkthrough);
    }
  } catch (error) {
    if (!signal.aborted) byId("solution-state").textContent = messageOf(error);
  }
}

/** @param {Walkthrough} walkthrough */
function summary({ er, grade, level, score, technique, conclusion }) {
  if (er != null) return `Rated ${er.toFixed(1)} · ${grade} · ${technique}`;
  return level ? `${level} · score ${score} · ${technique}` : conclusion;
}

history.scrollRestoration = "manual";
history.replaceState(null, "");
addEventListener("popstate", follow);
byId("back").onclick = () => history.back();
scale.onchange = show;
