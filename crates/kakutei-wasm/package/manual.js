// The API, which `index.d.ts` describes. As an entry, it leaves it to the caller to load the module.

import load, * as bindings from "./bindings.js";
import { MOST_BYTES, MOST_PUZZLES, asUtf8, puzzlesAsJson, spellOptions } from "./values.js";

/** @import { FileOptions, FileReport, ModuleSource, Scale } from "./index.d.ts" */
/** @import { Receiver } from "./receiver.d.ts" */

const FILTERS = ["rating", "ep", "ed", "grade", "level", "score", "technique", "clues"];

let isLoaded = false;

/** @param {ModuleSource | Promise<ModuleSource>} [source] */
export async function init(source) {
  if (isLoaded) return;
  if (source === undefined) throw new TypeError("init needs the URL or the bytes of kakutei/kakutei.wasm");
  await load({ module_or_path: source });
  isLoaded = true;
}
export default init;

/** @param {BufferSource | WebAssembly.Module} module */
export function initSync(module) {
  if (!isLoaded) bindings.initSync({ module });
  isLoaded = true;
}

/**
 * Makes a call into the module, and gives its result with the rows that it sent.
 * @template T
 * @param {(receiver: Receiver) => T} call
 * @param {Partial<Omit<Receiver, "rows">> & { added?: (rows: any[], csv: string) => void }} [observer]
 */
function collect(call, { total = () => {}, columns = () => {}, added } = {}) {
  if (!isLoaded) throw new Error("kakutei is not loaded yet; await init() first");
  /** @type {any[]} */
  const rows = [];
  /** @type {unknown[]} */
  const thrown = [];
  /** @type {Receiver["rows"]} */
  const take = (json, csv) => {
    const more = JSON.parse(`[${json.trimEnd().replaceAll("\n", ",")}]`);
    for (const row of more) rows.push(row);
    try {
      added?.(more, csv);
    } catch (error) {
      thrown.push(error);
      throw error;
    }
  };
  try {
    return { result: call({ total, columns, rows: take }), rows };
  } catch (error) {
    if (thrown.length > 0) throw thrown[0];
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    // A module that was cut off cannot be trusted again, so the next call gets a new one.
    bindings.__wbg_reset_state();
    throw new Error("kakutei ran out of memory, or met an internal error", { cause: error });
  }
}

/**
 * A row for one puzzle, or an array for a batch.
 * @param {unknown} puzzles
 * @param {(json: string, receiver: Receiver) => void} call
 */
function shaped(puzzles, call) {
  const { json, isSingle } = puzzlesAsJson(puzzles);
  const { rows } = collect((receiver) => call(json, receiver));
  return isSingle ? rows[0] : rows;
}

/**
 * @param {string} command
 * @param {string[]} refused
 */
function examining(command, refused) {
  return (/** @type {unknown} */ puzzles, options = {}) => {
    const settings = JSON.stringify(spellOptions(options, refused));
    return shaped(puzzles, (json, receiver) => bindings.examine(command, json, settings, receiver));
  };
}

export const rate = examining("rate", FILTERS);
export const solve = examining("solve", ["list"]);
export const canonical = examining("canon", []);

/** @param {{ hint?: "true" }} fixed */
function explaining(fixed) {
  return (/** @type {unknown} */ positions, options = {}) => {
    const settings = JSON.stringify({ ...spellOptions(options, ["boxes"]), ...fixed });
    return shaped(positions, (json, receiver) => bindings.explain(json, settings, receiver));
  };
}

export const explain = explaining({});
export const hint = explaining({ hint: "true" });

export class ShortfallError extends Error {
  /**
   * @param {string} message
   * @param {object[]} puzzles
   */
  constructor(message, puzzles) {
    super(message);
    this.name = "ShortfallError";
    this.puzzles = puzzles;
  }
}

/**
 * @param {number | object} [first] The count, or the options.
 * @param {object} [second]
 */
export function generate(first = {}, second = {}) {
  const hasCount = typeof first === "number";
  const given = spellOptions(hasCount ? second : first, ["boxes"]);
  const { count = hasCount ? first : undefined, ...options } = given;
  const wanted = Number(count ?? 1);
  if (!Number.isInteger(wanted) || wanted < 0 || wanted > MOST_PUZZLES) {
    throw new RangeError(`count: give a whole number from 0 to ${MOST_PUZZLES}`);
  }
  const settings = JSON.stringify({ seed: `${Math.floor(Math.random() * 2 ** 53)}`, ...options });
  const { result: cause, rows } = collect((receiver) => bindings.generate(wanted, settings, receiver));
  if (cause) throw new ShortfallError(`${wanted - rows.length} of ${wanted} puzzles missing: ${cause}`, rows);
  return count === undefined ? rows[0] : rows;
}

/**
 * @param {string | Uint8Array | ArrayBuffer} file
 * @param {FileOptions} [options]
 * @returns {FileReport}
 */
export function rateFile(file, { name = "the text", encoding, onProgress, ...options } = {}) {
  const bytes = asUtf8(file, encoding);
  if (bytes.length > MOST_BYTES) throw new RangeError(`${name}: too large; the limit is ${MOST_BYTES >> 20} MiB`);
  const settings = JSON.stringify(spellOptions(options, FILTERS));
  /** @type {Omit<FileReport, "rows">} */
  const report = { total: 0, notes: [], columns: [], csv: "" };
  let header = "";
  const { rows } = collect((receiver) => bindings.rateFile(String(name), bytes, settings, receiver), {
    total: (total, notes) => Object.assign(report, { total, notes }),
    columns(columns, csv) {
      Object.assign(report, { columns, csv });
      header = csv;
    },
    added(rows, csv) {
      report.csv += csv;
      onProgress?.({ ...report, rows, csv: header + csv });
      header = "";
    },
  });
  return { ...report, rows };
}

/** @returns {Scale[]} */
export const scales = () => JSON.parse(collect(bindings.scales).result);
