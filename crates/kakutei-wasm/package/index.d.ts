/** A puzzle: text in any common notation, its cells, or its rows. 0, "." and null are blanks. */
export type Puzzle = string | ArrayLike<number | null> | readonly ArrayLike<number | null>[];

/** A cell's marks: "348", or its digits. */
export type Marks = string | Iterable<number> | null;

/** A game in progress. Other keys, such as an `id`, come back in the answer. */
export interface Position {
  /** The clues. */
  puzzle: Puzzle;
  /** The player's entries, with or without the clues. */
  grid?: Puzzle | null;
  /** The player's marks. A lone mark is not an entry, and a cell without marks has all that the grid allows. */
  candidates?: readonly Marks[] | readonly (readonly Marks[])[] | string | null;
}

export type ScaleName = "se" | "hodoku" | "sukaku" | "sukaku-revised" | "exchange" | "trial" | "trial-depth";
export type Grade = "easy" | "medium" | "hard" | "diabolical" | "extreme";
export type Level = "Easy" | "Medium" | "Hard" | "Unfair" | "Extreme";
export type Status =
  | "ok"
  | "solved"
  | "invalid"
  | "no-solution"
  | "multiple-solutions"
  | "above-limit"
  | "timeout"
  | "out-of-budget"
  | "unsupported";

/** One name, several with commas, or an array. */
export type Names<T extends string = string> = T | readonly T[];
/** One number, both ends (`null` is open), or text such as "4.0..5.0". */
export type Range = number | readonly [number | null, number | null] | string;

export interface CallOptions {
  /** Seconds for the whole call: 60 by default, and `Infinity` for none. Unfinished puzzles get the status `timeout`. */
  timeLimit?: number;
}

export interface BatchOptions extends CallOptions {
  /** The boxes of 6x6 grids, as rows by columns. */
  boxes?: "2x3" | "3x2";
}

interface ScaleOptions {
  /** Uses only these techniques or families. */
  techniques?: Names;
  /** The ratings at which medium, hard, diabolical and extreme begin. */
  gradeCutoffs?: string | readonly number[];
}

export interface RateOptions extends BatchOptions, ScaleOptions {
  /** One scale or several; "se" by default. Limits refer to the first. */
  scale?: Names<ScaleName>;
  /** More columns, such as "solution", "steps" or "minimal". */
  extra?: Names;
  /** Stops work on a puzzle that is known to be harder: status `above-limit`. */
  maxRating?: number;
  /** On the trial scale, the highest B or BxB to search for. */
  maxBraid?: number;
  /** Seconds for each puzzle. */
  timeout?: number;
}

export interface SolveOptions extends BatchOptions {
  /** Counts the solutions up to this limit, in `solutions`. */
  count?: number;
  /** More columns, such as "clues" or "minimal". */
  extra?: Names;
}

export interface ExplainOptions extends CallOptions, ScaleOptions {
  scale?: ScaleName;
  /** Gives only the words of each step. */
  compact?: boolean;
  /** Seconds for each puzzle. The steps found by then are kept. */
  timeout?: number;
}

export interface HintOptions extends ExplainOptions {
  /** How much to tell; the whole step by default. */
  depth?: "technique" | "where" | "step" | 1 | 2 | 3;
  /** Lists every step that is available. */
  all?: boolean;
}

export interface GenerateOptions extends CallOptions, ScaleOptions {
  /** The same seed and options give the puzzles of `kakutei generate`. By default it is drawn. */
  seed?: number | bigint;
  /** Other sizes than 9 need a package that was built with `--all-sizes`. */
  size?: 4 | 6 | 9 | 16;
  clues?: Range;
  symmetry?: "none" | "rot180" | "rot90" | "mirror" | "flip" | "diagonal" | "anti-diagonal" | "full";
  minimal?: boolean;
  /** The clue cells: "." for a blank, and "x" for a clue. */
  pattern?: string;
  layout?: "free" | "stride";
  scale?: ScaleName;
  rating?: Range;
  grade?: Names<Grade>;
  level?: Names<Level | Lowercase<Level>>;
  score?: Range;
  /** The hardest technique, such as "x-wing". */
  technique?: Names;
  /** One of these techniques must occur. */
  uses?: Names;
  /** Without these, the allowed techniques must get stuck. */
  needs?: Names;
  /** False leaves out the rating. */
  rate?: boolean;
  relatives?: number;
  allowEquivalent?: boolean;
  patience?: number;
}

export interface FileOptions extends RateOptions {
  /** What messages call the file. */
  name?: string;
  format?: "text" | "lines" | "csv" | "json" | "xml";
  /** The column or key of the puzzles, if not by content. */
  column?: string | number;
  /** That of plain bytes, if they are not UTF-8: such as "utf-16le" or "shift_jis". */
  encoding?: string;
  /** Gets the new `rows` and the new part of `csv`, about ten times a second. By throwing, it ends the call. */
  onProgress?: (part: FileReport) => void;
}

/** The columns of the scales that were asked for. */
export interface Ratings {
  er?: number | null;
  ep?: number | null;
  ed?: number | null;
  technique?: string | null;
  grade?: Grade | null;
  hodoku_level?: Level | null;
  hodoku_score?: number | null;
  hodoku_technique?: string | null;
  sukaku_er?: number | null;
  sukaku_revised_er?: number | null;
  exchange_er?: number | null;
  te_depth?: number | null;
  b?: number | null;
  bxb?: number | null;
  [column: string]: string | number | boolean | null | undefined;
}

export interface Row {
  /** The puzzle as one line, or the text that is none. */
  puzzle: string | null;
  status: Status;
  /** Why the status is neither `ok` nor `solved`. */
  reason: string | null;
}

export type Rated = Row & Ratings & { clues: number | null };
export type Solved = Row & { solution: string | null; solutions?: number | null };
export type Canonical = Row & { canonical: string | null };
export type Generated = Ratings & { puzzle: string; solution: string; clues: number };

export interface FileReport {
  /** The number of records in the file. */
  total: number;
  /** What was guessed or passed over. */
  notes: string[];
  /** The file's own columns, then ours. One of ours whose name is taken has the prefix `kakutei_`. */
  columns: string[];
  rows: Record<string, string | number | boolean | null>[];
  /** What `kakutei rate` writes. */
  csv: string;
}

/** Rows, columns, houses and digits count from 1. */
export interface Cell {
  row: number;
  column: number;
}
export interface Candidate extends Cell {
  digit: number;
}
export interface Claim extends Candidate {
  on: boolean;
}
export interface House {
  kind: "row" | "column" | "box";
  number: number;
}

export interface Mistake extends Candidate {
  kind: "wrong-entry" | "erased-candidate";
  text: string;
}

export interface ProofLine {
  kind: "case" | "chain" | "fan" | "pattern" | "nested" | "conclusion";
  number: string | null;
  text: string;
  nodes: Claim[];
  lines: ProofLine[];
}

/** What a hint tells of a step at any depth. */
export interface StepHeading {
  number: number;
  technique: string;
  single: boolean;
  rating: number | null;
  grade: Grade | null;
  level?: Level;
  score?: number;
  /** Only at the depth "where". */
  where?: { text: string; houses: House[]; cells: Cell[]; digits: number[] };
}

export interface Step extends StepHeading {
  /** Such as "r4c4=3" or "r6c4-6 r6c6-69". */
  effect: string;
  text: string;
  complexity: number | null;
  placement: Candidate | null;
  eliminations: Candidate[];
  pattern: Claim[];
  parts?: { name: string; marks: Candidate[] }[];
  houses: House[];
  proof: ProofLine[];
  /** The position before the step. */
  grid: string;
  candidates: string[];
}

export interface CompactStep {
  technique: string;
  rating?: number;
  score?: number;
  effect: string;
  text: string;
  proof?: string[];
}

/** The answer of `kakutei explain --json`. A record that is no puzzle has none of the optional keys. */
export interface Walkthrough<S = Step> {
  version: number;
  puzzle: string;
  status: Status;
  steps: S[];
  conclusion: string;
  ending?: "solved" | "hint" | "mistakes" | "stuck" | "contradiction" | "stopped" | "out-of-budget" | "unsupported";
  mistakes?: Mistake[];
  /** A hint's sentence for each depth. */
  hint?: { technique: string; where?: string; step?: string } | null;
  contradiction?: { text: string; cells: Cell[] } | null;
  /** The last position. */
  grid?: string;
  candidates?: string[];
  size?: number;
  clues?: number;
  scale?: ScaleName;
  er?: number | null;
  ep?: number | null;
  ed?: number | null;
  technique?: string | null;
  grade?: Grade | null;
  level?: Level | null;
  score?: number | null;
  hardest?: number | null;
  [own: string]: unknown;
}

type Subject = Puzzle | Position | (Position & Record<string, unknown>);
type StepFor<O> = O extends { depth: "technique" | "where" | 1 | 2 }
  ? StepHeading
  : O extends { compact: true }
    ? CompactStep
    : Step;

export interface Scale {
  name: ScaleName;
  about: string;
  techniques: string[];
}

/** Rates as Sudoku Explainer 1.2.1 does, or on other scales. A bad puzzle gets a status; a bad option throws. */
export function rate(puzzle: Puzzle, options?: RateOptions): Rated;
export function rate(puzzles: Iterable<Puzzle>, options?: RateOptions): Rated[];

/** Solves, and proves that there is no other solution. */
export function solve(puzzle: Puzzle, options?: SolveOptions): Solved;
export function solve(puzzles: Iterable<Puzzle>, options?: SolveOptions): Solved[];

/** Gives the minlex form, which all equivalent puzzles share. */
export function canonical(puzzle: Puzzle, options?: BatchOptions): Canonical;
export function canonical(puzzles: Iterable<Puzzle>, options?: BatchOptions): Canonical[];

/** Gives the steps of a solution, with their reasons. */
export function explain<const O extends ExplainOptions = object>(puzzle: Subject, options?: O): Walkthrough<StepFor<O>>;
export function explain<const O extends ExplainOptions = object>(puzzles: Iterable<Subject>, options?: O): Walkthrough<StepFor<O>>[];

/** Names a player's mistakes, or else gives the next step. */
export function hint<const O extends HintOptions = object>(position: Subject, options?: O): Walkthrough<StepFor<O>>;
export function hint<const O extends HintOptions = object>(positions: Iterable<Subject>, options?: O): Walkthrough<StepFor<O>>[];

/** Makes one puzzle, or with a count an array in which no two are equivalent. Throws a `ShortfallError` if it cannot. */
export function generate(count: number, options?: GenerateOptions): Generated[];
export function generate(options: GenerateOptions & { count: number }): Generated[];
export function generate(options?: GenerateOptions): Generated;

/** The search gave up, or reached its time limit. */
export class ShortfallError extends Error {
  /** Those that it did find. */
  puzzles: Generated[];
}

/** Rates a whole file: lists, grids, CSV, JSON or XML, gzipped or not. */
export function rateFile(file: string | Uint8Array | ArrayBuffer, options?: FileOptions): FileReport;

/** The scales, and the names of their techniques. */
export function scales(): Scale[];

export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** Loads the module for `kakutei/manual`. The main entry has done that by the time it is imported. */
export function init(source?: ModuleSource | Promise<ModuleSource>): Promise<void>;
export function initSync(module: BufferSource | WebAssembly.Module): void;
export default init;
