// The page: from its two forms to the table.

import { byId, element, grouped, messageOf } from "./dom.js";
import { run } from "./jobs.js";
import { openSolution } from "./solution.js";
import { Table } from "./table.js";

/** @import { GenerateOptions, ScaleName } from "kakutei/manual" */

/** Every scale but `trial-depth`, which is a part of `trial`. @type {ScaleName[]} */
const SCALES = ["se", "hodoku", "sukaku", "sukaku-revised", "exchange", "trial"];
const GENERATING_SECONDS = 30;
/** A browser lays out a text box in one go, so more than this is rated without being shown. */
const LONGEST_PASTE = 100_000;
const EXAMPLE = `\
5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....
4.....27.....5.6...7.6..4.1.17..8.......6.......3..82.6.3..7.8...5.2.....29.....7
.29........1.7.5..6.5..8.2...4..9....6.5....11..2...4..8...51...9.....84..6.4...2
...1...38.....24....9......2..8..6......5.37..7.9.4...5..48..1.41.7...6..9...3...
`;

const text = byId("text", HTMLTextAreaElement);
const chooser = byId("file", HTMLInputElement);
const progress = byId("progress", HTMLProgressElement);
const valueOf = (/** @type {string} */ id) => byId(id, HTMLSelectElement).value;

let job = new AbortController();
/** The report so far, in parts. @type {string[]} */
let csv = [];
/** What the text box stands for while it is empty. */
let longPaste = "";

/**
 * Ends the present job and does another, with the progress bar and the Stop button on show.
 * @param {string} state
 * @param {(table: Table, signal: AbortSignal) => Promise<void>} work
 */
async function start(state, work) {
  job.abort();
  const own = (job = new AbortController());
  const table = new Table(openSolution);
  csv = [];
  for (const id of ["error", "notes"]) byId(id).textContent = "";
  byId("state").textContent = state;
  progress.removeAttribute("value");
  showBusy(true);
  reveal();
  byId("results-heading").focus({ preventScroll: true });
  try {
    await work(table, own.signal);
  } catch (error) {
    if (!own.signal.aborted) byId("error").textContent = messageOf(error);
  }
  if (job !== own) return;
  const count = table.rows.length;
  byId("state").textContent = `${own.signal.aborted ? "Stopped after " : ""}${grouped(count)} puzzle${count === 1 ? "" : "s"}`;
  if (document.activeElement === byId("stop")) byId("results-heading").focus();
  showBusy(false);
  table.draw();
}

/** On a phone, the results start below the screen. */
const reveal = () => byId("results-heading").scrollIntoView({ block: "nearest" });

/** @param {boolean} isBusy */
function showBusy(isBusy) {
  byId("results").hidden = false;
  // A screen reader then waits for the end, and does not read out each count.
  byId("state").ariaBusy = `${isBusy}`;
  progress.hidden = byId("stop").hidden = !isBusy;
  byId("download").hidden = isBusy || csv.length === 0;
}

/**
 * @param {Blob} file
 * @param {string} name
 * @param {Table} table
 * @param {AbortSignal} signal
 */
async function fill(file, name, table, signal) {
  const options = { name, scale: SCALES, timeout: Number(valueOf("timeout")), timeLimit: Infinity };
  await run("rate", [file, options], {
    signal,
    onProgress(part) {
      const isFirst = table.rows.length === 0;
      table.add(part);
      csv.push(part.csv);
      Object.assign(progress, { max: part.total, value: table.rows.length });
      byId("state").textContent = `${grouped(table.rows.length)} of ${grouped(part.total)}`;
      byId("notes").textContent = part.notes.join("\n");
      table.draw(false);
      if (isFirst) reveal();
    },
  });
}

/**
 * @param {Blob} file
 * @param {string} name
 */
const rate = (file, name) => start("Reading…", (table, signal) => fill(file, name, table, signal));
const rateText = () => rate(new Blob([text.value || longPaste]), "the text");

/** @param {FileList | null | undefined} files */
function rateFirst(files) {
  if (!files?.length) return;
  void rate(files[0], files[0].name);
  if (files.length > 1) byId("error").textContent = `Only ${files[0].name} is rated: drop one file at a time.`;
}

function generate() {
  const [difficulty, scale] = valueOf("difficulty").split("@");
  const wanted = scale ? { scale, technique: difficulty } : { grade: difficulty };
  const options = /** @type {GenerateOptions} */ ({ ...wanted, symmetry: valueOf("symmetry"), timeLimit: GENERATING_SECONDS });
  const count = byId("count", HTMLInputElement).valueAsNumber;
  return start(`Generating, for up to ${GENERATING_SECONDS} s…`, async (table, signal) => {
    const { puzzles, shortfall } = await run("generate", [{ ...options, count }], { signal });
    byId("error").textContent = shortfall;
    if (puzzles.length === 0) return;
    text.value = puzzles.map(({ puzzle }) => `${puzzle}\n`).join("");
    await fill(new Blob([text.value]), "the text", table, signal);
  });
}

function download() {
  const href = URL.createObjectURL(new Blob(csv, { type: "text/csv" }));
  element("a", { href, download: "ratings.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function listScales() {
  const scales = (await run("scales", [])).filter(({ techniques }) => techniques.length > 0);
  byId("scale").append(...scales.map(({ name, about }) => element("option", { value: name, title: about }, name)));
  for (const { name, about, techniques } of scales.slice(0, 2)) {
    const options = techniques.map((technique) => element("option", { value: `${technique}@${name}` }, technique));
    byId("difficulty").append(element("optgroup", { label: `Hardest technique: ${about}` }, ...options));
  }
}

/** @param {DragEvent} event */
const hasFiles = (event) => Boolean(event.dataTransfer?.types.includes("Files"));

for (const [id, action] of Object.entries({ "rate-form": rateText, "generate-form": generate })) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    void action();
  };
}
text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void rateText();
});
text.addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  if (pasted.length <= LONGEST_PASTE) return;
  event.preventDefault();
  Object.assign(text, { value: "", placeholder: `${grouped(pasted.length)} characters were pasted, and are rated below.` });
  longPaste = pasted;
  void rateText();
});
byId("example").onclick = () => {
  text.value = EXAMPLE;
  void rateText();
};
byId("choose").onclick = () => chooser.click();
chooser.onchange = () => {
  rateFirst(chooser.files);
  // The same file can then be chosen again.
  chooser.value = "";
};
byId("stop").onclick = () => job.abort();
byId("download").onclick = download;

addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (history.state) history.back();
  rateFirst(event.dataTransfer?.files);
});

listScales().catch((error) => start("", () => Promise.reject(error)));
