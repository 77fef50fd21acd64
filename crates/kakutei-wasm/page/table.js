// The rated puzzles: their grades, and a table that is sorted and shown a page at a time.

import { byId, element, grouped } from "./dom.js";

/** @import { FileReport } from "kakutei/manual" */

/** @typedef {FileReport["rows"][number]} Row */
/** @typedef {Row[string] | undefined} Value */

/**
 * @typedef {object} Column
 * @property {string} name Its name in the report.
 * @property {string} heading
 * @property {"rating" | "number" | "level" | "text" | "own"} kind
 * @property {string} [title]
 */

const PAGE_ROWS = 100;
const OWN_COLUMNS = 2;
const GRADES = ["easy", "medium", "hard", "diabolical", "extreme"];
const LEVELS = ["Easy", "Medium", "Hard", "Unfair", "Extreme"];
/** A cell shows no more of a user's text than this, so that a huge field cannot stall the layout. */
const LONGEST_TEXT = 300;

/** @type {Column[]} */
const RATINGS = [
  { name: "er", heading: "SE", kind: "rating", title: "Sudoku Explainer 1.2.1" },
  { name: "technique", heading: "Hardest technique", kind: "text" },
  { name: "hodoku_level", heading: "HoDoKu", kind: "level", title: "HoDoKu's level" },
  { name: "hodoku_score", heading: "Score", kind: "number", title: "HoDoKu's score" },
  { name: "sukaku_er", heading: "Sukaku", kind: "rating", title: "Sukaku Explainer" },
  { name: "sukaku_revised_er", heading: "Revised", kind: "rating", title: "Sukaku Explainer's revised ratings" },
  { name: "exchange_er", heading: "Exchange", kind: "rating", title: "The Sudoku Exchange bank" },
  { name: "te_depth", heading: "T&E", kind: "number", title: "The depth of trial and error" },
  { name: "b", heading: "B", kind: "number", title: "The length of the braids that solve it" },
  { name: "bxb", heading: "BxB", kind: "number", title: "The same for braids within braids" },
  { name: "clues", heading: "Clues", kind: "number" },
];

const collator = new Intl.Collator("en", { numeric: true });
const shortened = (/** @type {Value} */ value) => `${value ?? ""}`.slice(0, LONGEST_TEXT);

export class Table {
  /** @type {Row[]} */
  rows = [];
  /** @type {string[]} */
  #names = [];
  /** @type {Column[]} */
  #columns = [];
  /** The places of the rows, in the order of the table. @type {number[]} */
  #order = [];
  #sorting = { name: "", sign: 1 };
  #page = 0;
  /** What the table's body shows. */
  #shown = "";
  #grades = GRADES.map(() => 0);
  #open;

  /** @param {(puzzle: string, number: number) => void} open */
  constructor(open) {
    this.#open = open;
    byId("earlier").onclick = () => this.#turn(-1);
    byId("later").onclick = () => this.#turn(1);
    byId("rows").replaceChildren();
    this.draw();
  }

  /** @param {FileReport} part */
  add({ columns, rows }) {
    if (this.#names.length === 0) this.#begin(columns);
    const grade = this.#ours("grade");
    for (const row of rows) {
      this.#order.push(this.rows.push(row) - 1);
      const place = GRADES.indexOf(`${row[grade]}`);
      if (place >= 0) this.#grades[place] += 1;
    }
  }

  /** Brings the page up to date. While more rows are to come, a large table is not sorted again. */
  draw(isComplete = true) {
    if (this.#sorting.name && (isComplete || this.rows.length <= 200 * PAGE_ROWS)) this.#sort();
    byId("rated").hidden = this.rows.length === 0;
    this.#drawGrades();
    this.#drawPage();
  }

  /**
   * The name that a column of ours has in this report: it gives way to the file's own.
   * @param {string} name
   */
  #ours(name) {
    return this.#names.findLast((known) => known.replace(/^(kakutei_)+/, "") === name) ?? name;
  }

  /** @param {string[]} names */
  #begin(names) {
    this.#names = names;
    const puzzle = this.#ours("puzzle");
    const isLabel = (/** @type {string} */ name) => !/puzzle|solution|quiz|question|answer|grid|board/i.test(name);
    const own = names.slice(0, names.indexOf(this.#ours("status"))).filter(isLabel).slice(0, OWN_COLUMNS);
    this.#columns = [
      ...own.map((name) => /** @type {const} */ ({ name, heading: name.slice(0, 16), kind: "own", title: shortened(name) })),
      ...RATINGS.map((column) => ({ ...column, name: this.#ours(column.name) })),
    ];
    /** @type {Column[]} */
    const first = [
      { name: "", heading: "#", kind: "number", title: "The place in the input" },
      { name: puzzle, heading: "Puzzle", kind: "text" },
    ];
    byId("headings").replaceChildren(...[...first, ...this.#columns].map((column) => this.#heading(column)));
  }

  /** @param {Column} column */
  #heading({ name, heading, kind, title = "" }) {
    const isNumber = kind === "rating" || kind === "number";
    const button = element("button", { title }, heading);
    const cell = element("th", { scope: "col", className: isNumber ? "number" : "", ariaSort: name ? null : "ascending" }, button);
    button.onclick = () => {
      // The hardest come first, since those are what one looks for.
      const firstSign = name && (isNumber || kind === "level") ? -1 : 1;
      this.#sorting = { name, sign: this.#sorting.name === name ? -this.#sorting.sign : firstSign };
      for (const other of byId("headings").children) other.ariaSort = null;
      cell.ariaSort = this.#sorting.sign > 0 ? "ascending" : "descending";
      this.#page = 0;
      this.#sort();
      this.#drawPage();
    };
    return cell;
  }

  /** Rows without a value come last, and equal ones keep the input's order. */
  #sort() {
    const { name, sign } = this.#sorting;
    const kind = this.#columns.find((column) => column.name === name)?.kind;
    const keys = this.rows.map((row, place) => {
      const value = name ? row[name] : place;
      return value === "" ? null : kind === "level" && value ? LEVELS.indexOf(`${value}`) : value;
    });
    const compare = (/** @type {Value} */ a, /** @type {Value} */ b) => {
      if (a == null || b == null) return Number(a == null) - Number(b == null);
      if (kind !== "own") return sign * (a < b ? -1 : a > b ? 1 : 0);
      return sign * (Number(a) - Number(b) || collator.compare(`${a}`, `${b}`));
    };
    this.#order.sort((a, b) => compare(keys[a], keys[b]) || a - b);
  }

  /** @param {number} direction */
  #turn(direction) {
    this.#page += direction;
    this.#drawPage();
    // A button that is disabled would take the keyboard's place with it.
    const [pressed, other] = (direction > 0 ? ["later", "earlier"] : ["earlier", "later"]).map((id) => byId(id, HTMLButtonElement));
    if (pressed.disabled) other.focus({ preventScroll: true });
    byId("scroller").scrollIntoView();
  }

  #drawGrades() {
    const widths = this.#grades.map((count) => `${(100 * count) / Math.max(this.rows.length, 1)}%`);
    const bars = GRADES.map((grade) => element("i", { className: grade }));
    bars.forEach((bar, place) => (bar.style.width = widths[place]));
    byId("stack").replaceChildren(...bars);
    const figure = (/** @type {string} */ name, /** @type {number} */ count) =>
      element("div", { className: name }, element("dt", {}, name), element("dd", {}, grouped(count)));
    const unrated = this.#grades.reduce((left, count) => left - count, this.rows.length);
    const figures = GRADES.map((grade, place) => figure(grade, this.#grades[place]));
    byId("grades").replaceChildren(...figures, ...(unrated > 0 ? [figure("unrated", unrated)] : []));
  }

  #drawPage() {
    const start = this.#page * PAGE_ROWS;
    const places = this.#order.slice(start, start + PAGE_ROWS);
    byId("pager").hidden = this.rows.length <= PAGE_ROWS;
    byId("range").textContent = `${grouped(start + 1)} to ${grouped(start + places.length)} of ${grouped(this.rows.length)}`;
    byId("earlier", HTMLButtonElement).disabled = start === 0;
    byId("later", HTMLButtonElement).disabled = start + PAGE_ROWS >= this.rows.length;
    // Rows that stay keep the keyboard's place.
    const [body, shown] = [byId("rows"), places.map((place) => `${place},`).join("")];
    if (!shown.startsWith(this.#shown)) body.replaceChildren();
    body.append(...places.slice(body.children.length).map((place) => this.#row(place)));
    this.#shown = shown;
  }

  /** @param {number} place */
  #row(place) {
    const row = this.rows[place];
    const [puzzle, status, reason, grade, clues] = ["puzzle", "status", "reason", "grade", "clues"].map((name) => row[this.#ours(name)]);
    const onclick = () => this.#open(`${puzzle}`, place + 1);
    const title = shortened(puzzle);
    const opener = clues == null ? element("code", { title }, title) : element("button", { onclick, title, ariaLabel: `Show the steps of puzzle ${place + 1}` }, title);

    // What went wrong takes the place of the ratings from the first scale that has none.
    const isMissing = (/** @type {Column} */ { name, kind }) => kind !== "own" && row[name] == null;
    const firstMissing = reason == null ? -1 : this.#columns.findIndex(isMissing);
    const shown = firstMissing < 0 ? this.#columns : this.#columns.slice(0, firstMissing);
    const cells = shown.map((column) => cellOf(column, row[column.name], column.name === this.#ours("er") ? grade : null));
    if (firstMissing >= 0) {
      const colSpan = this.#columns.length - firstMissing;
      cells.push(element("td", { colSpan, className: "note" }, element("b", {}, `${status}`), " ", shortened(reason)));
    }
    return element("tr", {}, element("td", { className: "number muted" }, grouped(place + 1)), element("td", {}, opener), ...cells);
  }
}

/**
 * @param {Column} column
 * @param {Value} value
 * @param {Value} grade What colours the value, if it is a chip.
 */
function cellOf({ kind }, value, grade) {
  const text = kind === "rating" && typeof value === "number" ? value.toFixed(1) : shortened(value);
  if (kind === "level") return element("td", { className: `toned ${text.toLowerCase()}` }, text);
  if (kind === "text" || kind === "own") return element("td", { className: kind, title: text }, text);
  return element("td", { className: "number" }, grade ? element("span", { className: `chip ${grade}`, title: `${grade}` }, text) : text);
}
