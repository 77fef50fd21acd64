// The step viewer, for the markup of viewer.html.

/* global Board, SYMBOLS, markKey */
/* exported openWalkthrough, linkStepsToAddress */

const ENDINGS = {
  solved: "Solved",
  hint: "After the hint",
  mistakes: "Mistakes",
  stuck: "Stuck",
  contradiction: "Contradiction",
  "out-of-budget": "Out of budget",
  stopped: "Out of time",
  unsupported: "Not on this scale",
};

const byId = (id) => document.getElementById(id);

/** What is on show, its board, and the number of its hardest step. */
let walkthrough, steps, board, hardest;
/** Is told the number of each step that the reader goes to. */
let onStep = () => {};

/** A step has a rating and a grade, or else a score and a level. */
const costOf = (step) => step.rating?.toFixed(1) ?? `${step.score}`;
const toneOf = (step) => step.grade ?? step.level?.toLowerCase() ?? "";
/** Scores run from 4 to 10,000, so their bars are on a logarithmic scale. */
const heightOf = (step) => step.rating ?? Math.log(step.score) ** 2;

const PART_COLOURS = 6;
const partClass = (index) => `part part-${index % PART_COLOURS}`;

/** The step on show; one past the last is the final position. */
let current = 0;
/** The lines of its proof in reading order, and the index of the one to draw alone, or -1. */
let outline = [];
let chosen = -1;

function append(parent, tag, className, text = "") {
  const element = Object.assign(document.createElement(tag), { className, textContent: text });
  return parent.appendChild(element);
}

/** Gives one item of a list a class, and scrolls the list to it. */
function markItem(list, index, className) {
  [...list.children].forEach((item, at) => item.classList.toggle(className, at === index));
  // Not scrollIntoView, which on a phone would push the board off the screen.
  const item = list.children[index];
  if (item) list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

function flatten(lines, depth = 0) {
  return lines.flatMap((line) => [{ line, depth }, ...flatten(line.lines, depth + 1)]);
}

/** These lines and those of their cases. Nested proofs are drawn only when chosen. */
function withCases(lines) {
  return lines.flatMap((line) => (line.kind === "case" ? [line, ...withCases(line.lines)] : [line]));
}

function chainsIn({ kind, nodes }) {
  if (kind === "fan") return nodes.slice(1).map((node) => [nodes[0], node]);
  return kind === "chain" ? [nodes] : [];
}

/** The filled cells that keep a hidden single's digit out of the rest of its house. */
function witnesses(step, house) {
  if (step.technique !== "Hidden Single") return [];
  const { row, column, digit } = step.placement;
  const symbolIn = (cell) => step.grid[(cell.row - 1) * board.side + cell.column - 1];
  const others = house.filter((cell) => symbolIn(cell) === "." && (cell.row !== row || cell.column !== column));
  const sees = (a, b) => a.row === b.row || a.column === b.column || a.box === b.box;
  const blocks = (cell) => symbolIn(cell) === SYMBOLS[digit - 1] && others.some((other) => sees(cell, other));
  return board.cells().filter(blocks);
}

function figureOf(step) {
  const line = outline[chosen]?.line;
  const alone = line !== undefined && line.kind !== "conclusion";
  const lines = withCases(!alone ? step.proof : line.kind === "nested" ? line.lines : [line]);
  const claims = alone ? lines.flatMap(({ nodes }) => nodes) : step.pattern;

  const roles = new Map(claims.map((claim) => [markKey(claim), claim.on ? "on" : "off"]));
  const parts = alone ? [] : (step.parts ?? []);
  parts.forEach(({ marks }, index) => marks.forEach((mark) => roles.set(markKey(mark), partClass(index))));
  for (const mark of step.eliminations) roles.set(markKey(mark), "gone");
  if (step.placement) roles.set(markKey(step.placement), "placed");
  for (const { nodes } of lines.filter(({ kind }) => kind === "case")) {
    roles.set(markKey(nodes[0]), `${roles.get(markKey(nodes[0]))} assumed`);
  }

  const houses = board.cells().filter((cell) => step.houses.some(({ kind, number }) => cell[kind] === number));
  const solved = claims.filter(({ row, column }) => step.grid[(row - 1) * board.side + column - 1] !== ".");
  const tinted = { house: houses, witness: witnesses(step, houses), solved };
  const tints = Object.entries(tinted).flatMap(([name, cells]) => cells.map((cell) => [cell, name]));
  return { tints, roles, parts, chains: lines.flatMap(chainsIn) };
}

function finalFigure() {
  const faults = walkthrough.contradiction?.cells ?? walkthrough.mistakes ?? [];
  return { tints: faults.map((cell) => [cell, "fault"]), roles: new Map(), parts: [], chains: [] };
}

/** Lists what the board shows: the named parts of the pattern, then the usual marks. */
function showLegend(parts) {
  const legend = byId("legend");
  legend.querySelectorAll("li:has(.part)").forEach((entry) => entry.remove());
  for (const entry of legend.children) {
    entry.hidden = !board.svg.querySelector(`.${entry.firstChild.className}`);
  }
  const entries = parts.map(({ name }, index) => {
    const entry = document.createElement("li");
    append(entry, "i", partClass(index)).after(name);
    return entry;
  });
  legend.prepend(...entries);
}

function choose(index) {
  chosen = index;
  const step = steps[current];
  const figure = step ? figureOf(step) : finalFigure();
  board.draw(step ?? walkthrough, figure);
  board.reveal();
  showLegend(figure.parts);
  markItem(byId("proof"), chosen, "chosen");
}

function listProof(lines) {
  outline = flatten(lines);
  const list = byId("proof");
  list.replaceChildren();
  list.hidden = outline.length === 0;
  byId("notation").hidden = !outline.some(({ line }) => line.kind === "chain");
  byId("advice").hidden = outline.length < 2;
  list.scrollTop = 0;
  outline.forEach(({ line, depth }, index) => {
    const item = append(list, "li", line.kind);
    item.style.setProperty("--depth", depth);
    if (line.number) append(item, "span", "number", `${line.number}.`);
    // A word in a span of its own does not break at the weak link inside it.
    const text = append(item, "span", "");
    line.text.split(" ").forEach((word, at) => {
      text.append(at > 0 ? " " : "");
      append(text, "span", "word", word);
    });
    item.onclick = () => choose(index === chosen ? -1 : index);
  });
}

function show(index) {
  current = Math.max(0, Math.min(index, steps.length));
  const step = steps[current];
  byId("counter").textContent = step ? `Step ${step.number} of ${steps.length}` : "Result";
  byId("rating").className = step ? `chip ${toneOf(step)}` : "";
  byId("rating").textContent = step ? costOf(step) : "";
  byId("technique").textContent = step?.technique ?? ENDINGS[walkthrough.ending];
  const mistakes = (walkthrough.mistakes ?? []).map(({ text }) => text);
  byId("sentence").textContent = step?.text ?? [...mistakes, walkthrough.conclusion].join(" ");
  byId("previous").disabled = current === 0;
  byId("next").disabled = !step;
  listProof(step?.proof ?? []);
  for (const list of ["timeline", "steps"]) markItem(byId(list), current, "current");
  choose(-1);
}

function go(index) {
  show(index);
  onStep(current + 1);
}

function move(direction) {
  let index = current + direction;
  while (byId("skip").checked && steps[index]?.single) index += direction;
  go(index);
}

/** Steps through the lines of the proof, with the whole proof between the last and the first. */
function moveLine(direction) {
  const places = outline.length + 1;
  choose(((chosen + 1 + direction + places) % places) - 1);
}

const goToHardest = () => go(hardest - 1);

const KEYS = {
  arrowleft: () => move(-1),
  arrowright: () => move(1),
  arrowup: () => moveLine(-1),
  arrowdown: () => moveLine(1),
  escape: () => choose(-1),
  home: () => go(0),
  end: () => go(steps.length),
  h: goToHardest,
  s: () => byId("skip").click(),
};

addEventListener("keydown", (event) => {
  if (!walkthrough || !byId("viewer").offsetParent || event.target.matches?.("select")) return;
  const key = event.key.toLowerCase();
  const scrolls = outline.length === 0 && (key === "arrowup" || key === "arrowdown");
  if (!KEYS[key] || scrolls || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[key]();
});
byId("previous").onclick = () => move(-1);
byId("next").onclick = () => move(1);
byId("hardest").onclick = goToHardest;

/** Shows the first step of what `explain --json` gives. */
function openWalkthrough(data) {
  [walkthrough, steps] = [data, data.steps];
  const clues = data.puzzle.length === data.grid.length ? data.puzzle : (steps[0] ?? data).grid;
  board = new Board(byId("board"), data.size, clues);
  const highest = Math.max(0, ...steps.map(heightOf));
  hardest = data.hardest ?? steps.findIndex((step) => heightOf(step) === highest) + 1;

  byId("viewer").className = `size-${data.size}`;
  byId("puzzle").textContent = data.puzzle;
  byId("hardest").disabled = byId("timeline").hidden = byId("contents").hidden = steps.length === 0;
  for (const list of ["timeline", "steps"]) byId(list).replaceChildren();
  steps.forEach((step, index) => {
    const bar = append(byId("timeline"), "span", toneOf(step));
    bar.title = `${step.number}. ${step.technique} (${costOf(step)})`;
    append(bar, "i", "").style.height = `${(100 * heightOf(step)) / highest}%`;

    const item = append(byId("steps"), "li", `${toneOf(step)} ${step.single ? "single" : ""}`);
    append(item, "span", "number", step.number);
    append(item, "b", "", costOf(step));
    append(item, "span", "", step.technique);
    append(item, "code", "", step.effect);
    bar.onclick = item.onclick = () => go(index);
  });
  show(0);
}

/** Keeps the step's number in the address, so that it can be linked to. */
function linkStepsToAddress() {
  const follow = () => show((parseInt(location.hash.slice(1), 10) || 1) - 1);
  onStep = (number) => history.replaceState(null, "", `#${number}`);
  addEventListener("hashchange", follow);
  follow();
}
