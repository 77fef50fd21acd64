// From JavaScript's values to the JSON and the bytes that the module reads.

const CELLS = [16, 36, 81, 256];
const RANGES = ["clues", "rating", "score"];

/** The module has 4 GiB at most, and holds a call's input several times over. */
export const MOST_BYTES = 256 << 20;
export const MOST_PUZZLES = 1_000_000;

/**
 * @param {unknown} value
 * @returns {value is Iterable<unknown>}
 */
const isList = (value) => typeof value === "object" && value !== null && Symbol.iterator in value;

/** @param {unknown} value */
const isCell = (value) => value == null || typeof value === "number" || (typeof value === "string" && value.length < 2);

/**
 * Whether a list holds the cells or the rows of one puzzle, rather than puzzles.
 * @param {unknown[]} items
 */
function isOneGrid(items) {
  const side = items.length;
  if (items.every(isCell)) return items.some((item) => typeof item === "number") || CELLS.includes(side);
  if (!CELLS.includes(side * side)) return false;
  const rows = items.map((row) => (isList(row) || typeof row === "string" ? [...row] : []));
  if (!rows.every((row) => row.length === side && row.every(isCell))) return false;
  // Sixteen rows of sixteen may also be that many 4x4 puzzles.
  return side < 16 || rows.flat().some((cell) => parseInt(`${cell}`, typeof cell === "number" ? 10 : 17) > 4);
}

/**
 * One puzzle or a batch, as a JSON array.
 * @param {unknown} given
 */
export function puzzlesAsJson(given) {
  if (given === null || !["string", "object"].includes(typeof given)) {
    throw new TypeError(`expected a puzzle or an array of them, not ${given === null ? given : typeof given}`);
  }
  const items = [];
  for (const item of isList(given) ? given : [given]) {
    if (items.push(item) > MOST_PUZZLES) throw new RangeError(`one call takes at most ${MOST_PUZZLES} puzzles`);
  }
  const isGrid = isList(given) && items.length <= 256 && isOneGrid(items);
  const plain = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "bigint" ? `${value}` : isList(value) && !Array.isArray(value) ? [...value] : value;
  const json = JSON.stringify(isGrid ? [items] : items, plain);
  if (json.length > MOST_BYTES) throw new RangeError(`one call takes at most ${MOST_BYTES >> 20} MiB of puzzles`);
  return { json, isSingle: isGrid || !isList(given) };
}

/**
 * A file's text or bytes, for a module that has no decoders of its own.
 * @param {unknown} file
 * @param {string} [encoding]
 * @returns {Uint8Array}
 */
export function asUtf8(file, encoding) {
  if (typeof file === "string") return new TextEncoder().encode(file);
  const view = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!ArrayBuffer.isView(view)) throw new TypeError("expected a file's text or bytes");
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  return encoding ? asUtf8(new TextDecoder(encoding).decode(bytes)) : bytes;
}

/**
 * Options as the command line's parsers read them: names in snake case, and values as text.
 * @param {unknown} options
 * @param {string[]} [refused] Those that the library knows, but that would not leave one row for each puzzle.
 */
export function spellOptions(options, refused = []) {
  if (typeof options !== "object" || isList(options)) throw new TypeError("expected an object of options");
  const given = Object.entries(options ?? {}).filter(([, value]) => value != null);
  const unknown = given.find(([name]) => refused.includes(name));
  if (unknown) throw new Error(`unknown option \`${unknown[0]}\``);
  const snakeCase = (/** @type {string} */ name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(given.map(([name, value]) => [snakeCase(name), spelled(name, value)]));
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function spelled(name, value) {
  if (!isList(value)) return String(value);
  const items = [...value];
  if (!RANGES.includes(name)) return items.join(",");
  if (items.length !== 2) throw new Error(`${name}: give one number, or the two ends of a range`);
  return items.join("..");
}
