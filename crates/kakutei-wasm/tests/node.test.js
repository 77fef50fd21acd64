// The installed package in Node, against the references and the program.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { dataset, everySize, kakutei, run } from "../../bench-runner/tests/pages/support.js";
import { install, tool } from "./installed.js";

const { project, archive, write, load } = install();
const { ShortfallError, canonical, explain, generate, hint, rate, rateFile, scales, solve } = await load();

const puzzlesOf = (name) => dataset(name).map(([puzzle]) => puzzle);
const natural = puzzlesOf("natural");
const [EASY] = natural;
const HARDEST = puzzlesOf("nested").at(-1);
const BAD = [EASY.slice(1), EASY.replace(".", "5"), EASY.replace("5.1", "581"), EASY.replace("5", ".")];

/** The program's answers, without the line numbers that an array does not have. */
function program(args, lines, status = 0) {
  const answers = kakutei(args, { input: lines.join("\n"), status }).trim().split("\n");
  return answers.map((answer) => JSON.parse(answer, (key, value) => (key === "line" ? undefined : value)));
}
const rows = (args, lines, status) => program([...args, "-q", "--backend", "portable", "--output-format", "jsonl"], lines, status);

test("the package is under 1 MB gzipped, and holds no path of this machine", () => {
  assert.ok(statSync(archive).size < 1e6, `${statSync(archive).size} bytes`);
  assert.doesNotMatch(readFileSync(join(project, "node_modules/kakutei/bindings_bg.wasm"), "latin1"), /\/(root|home|Users)\//);
});

test("its types fit its use, and `require` loads it", () => {
  const usage = write("usage.ts", readFileSync(new URL("usage.ts", import.meta.url)));
  run(tool("tsc"), ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "--typeRoots", join(project, "types"), usage]);
  if (process.features.require_module) assert.equal(createRequire(usage)("kakutei").rate(EASY).er, 2);
});

test("ratings are the references' on every scale", () => {
  const se = ["er", "ep", "ed", "technique"];
  const sets = [
    ...["natural", "ladder", "loops", "hard", "nested"].map((set) => [set, "se", se]),
    ["hodoku/natural", "hodoku", ["hodoku_level", "hodoku_score", "hodoku_technique"]],
    ["hodoku/techniques", "hodoku", ["hodoku_level", "hodoku_score", "hodoku_technique"]],
    ["sukaku/natural", "sukaku", se.map((name) => `sukaku_${name}`)],
    ["sukaku/revised", "sukaku-revised", se.map((name) => `sukaku_revised_${name}`)],
    ["trial-and-error", "trial-depth", ["te_depth"]],
  ];
  for (const [set, scale, columns] of sets) {
    const expected = dataset(set).map((row) => row.slice(1, 1 + columns.length).map((it) => (isNaN(it) ? it : Number(it))));
    const rated = rate(puzzlesOf(set), { scale, timeLimit: Infinity });
    assert.deepEqual(rated.map((row) => columns.map((name) => row[name])), expected, set);
  }
});

test("rows from simd128 are those of the program's portable backend, bad ones included", () => {
  const some = [...natural.slice(0, 400), ...BAD];
  const all = scales().map(({ name }) => name).slice(0, -1);
  const request = { seed: 7, grade: ["medium", "hard"], clues: [24, 30], symmetry: "rot180" };
  const flags = ["-n", "30", "--seed", "7", "--grade", "medium,hard", "--clues", "24..30", "--symmetry", "rot180"];
  assert.deepEqual(rate(some, { scale: all }), rows(["rate", "--scale", `${all}`], some, 1));
  assert.deepEqual(solve([...natural, ...BAD], { count: 500 }), rows(["solve", "--count", "500"], [...natural, ...BAD], 1));
  assert.deepEqual(generate(30, request), rows(["generate", ...flags], []));
  assert.deepEqual(canonical(some), rows(["canon"], some, 1));
  assert.deepEqual(generate({ ...request, count: 30 })[0], generate(request));
  assert.notEqual(generate().puzzle, generate().puzzle);
});

test("other sizes are solved and checked, and say that they are not rated", () => {
  const others = everySize().filter((puzzle) => puzzle.length !== 81);
  assert.deepEqual(solve(others), rows(["solve"], others));
  for (const puzzle of others) {
    assert.match(`${rate(puzzle).status} ${rate(puzzle).reason}`, /^unsupported .* only 9x9/);
    assert.equal(explain(puzzle).ending, "unsupported");
  }
  assert.equal(hint({ puzzle: "1.....2..3.....4", grid: "14.............." }).mistakes[0].column, 2);
  assert.throws(() => generate({ size: 6 }), /only 9x9/);
});

test("walkthroughs, hints and mistakes are the program's", () => {
  const some = puzzlesOf("ladder").filter((_, index) => index % 130 === 0);
  const wholes = explain(some);
  assert.deepEqual(wholes, program(["explain", "--json"], some));
  const positions = wholes.flatMap(({ puzzle, grid: solution, steps }) =>
    steps.map(({ grid, candidates }, id) => {
      const cell = grid.lastIndexOf(".");
      const other = `${(solution[cell] % 9) + 1}`;
      if (id % 3 === 1) grid = grid.slice(0, cell) + other + grid.slice(cell + 1);
      return { id, puzzle, grid, candidates: id % 3 === 2 ? candidates.with(cell, other) : candidates };
    }),
  );
  assert.ok(positions.length >= 1000);
  const hints = hint(positions);
  assert.deepEqual(hints, program(["explain", "--next", "--json"], positions.map((it) => JSON.stringify(it))));
  const kinds = hints.map(({ mistakes }) => mistakes.map(({ kind }) => kind).join());
  assert.deepEqual(kinds, positions.map(({ id }) => ["", "wrong-entry", "erased-candidate"][id % 3]));
  for (const [options, flags] of [
    [{ scale: "hodoku", depth: 2 }, ["--scale", "hodoku", "--depth", "where"]],
    [{ all: true, compact: true }, ["--all", "--compact"]],
  ]) {
    assert.deepEqual([hint(positions[30], options)], program(["explain", "--next", "--json", ...flags], [JSON.stringify(positions[30])]));
  }
});

test("a puzzle may be cells, rows or a typed array, and marks may be sets", () => {
  const cells = [...EASY].map((cell) => Number(cell) || 0);
  const inRows = (list) => Array.from({ length: 9 }, (_, row) => list.slice(9 * row, 9 * row + 9));
  const forms = [cells, inRows(cells), inRows(EASY), [...EASY], new Uint8Array(cells), cells.map((cell) => cell || null)];
  for (const form of forms) assert.deepEqual(rate(form), rate(EASY));
  assert.deepEqual(rate(forms), forms.map(() => rate(EASY)));
  assert.deepEqual([rate([]), rate(new Set([EASY]))], [[], [rate(EASY)]]);
  const marks = hint(EASY).steps[0].candidates.map((digits) => new Set([...digits].map(Number)));
  assert.deepEqual(hint({ puzzle: inRows(cells), grid: cells, candidates: inRows(marks) }), hint(EASY));
});

test("bad puzzles get a status, bad calls throw an Error, and the module goes on working", () => {
  const odd = ["", "\ud800", "💥".repeat(81), "1".repeat(1e6), null, undefined, 5, NaN, true, {}, [[[[]]]], [1e99], { puzzle: {} }, 7n];
  for (const call of [rate, solve, canonical, explain, hint]) {
    assert.deepEqual(call([EASY, ...odd]).map(({ status }) => status), ["ok", ...odd.map(() => "invalid")]);
    for (const given of [undefined, null, 5, () => {}]) assert.throws(() => call(given), TypeError);
    assert.throws(() => call(EASY, { colour: "red" }), /unknown option `colour`/);
    assert.throws(() => call(EASY, { timeLimit: -1 }), /timeLimit: give a number/);
    assert.throws(() => call(EASY, "hodoku"), TypeError);
  }
  const endless = { *[Symbol.iterator]() { for (;;) yield EASY; } };
  for (const [call, message] of [
    [() => rate(endless), /at most 1000000 puzzles/],
    [() => rate(EASY, { scale: "richter" }), /scale: unknown scale/],
    [() => rate(EASY, { grade: "hard" }), /unknown option `grade`/],
    [() => hint(EASY, { depth: 4 }), /depth: unknown depth/],
    [() => explain(EASY, { all: true }), /only a hint/],
    [() => generate({ clues: 16 }), /17/],
    [() => generate(-1), /count/],
    [() => generate({ seed: -1 }), /seed/],
    [() => rateFile(new Uint8Array([80, 75, 3, 4, 0, 0]), { name: "a.xlsx" }), /a\.xlsx: this is a binary file/],
    [() => rateFile(EASY, { onProgress: () => assert.fail("enough") }), /enough/],
  ]) {
    assert.throws(call, (error) => error instanceof Error && !(error instanceof WebAssembly.RuntimeError) && message.test(error.message));
  }
  assert.equal(rate(EASY).er, 2);
});

test("a call that is cut off inside the module throws an Error, and the next one works", (t) => {
  let calls = 0;
  t.mock.method(performance, "now", () => {
    if (++calls > 50) throw new RangeError("Maximum call stack size exceeded");
    return 0;
  });
  assert.throws(() => rate(HARDEST), /ran out of memory/);
  t.mock.restoreAll();
  assert.equal(rate(EASY).er, 2);
});

test("mangled puzzles and positions never trap", () => {
  let state = 20;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const mangled = (text) => text.replace(/./g, (cell) => (below(40) ? cell : "123456789..  ,A\n"[below(16)]));
  for (const puzzle of natural.slice(0, 150)) {
    const candidates = Array.from({ length: 81 }, () => (below(9) ? "" : `${below(1000)}`));
    const scale = scales()[below(7)].name;
    const answers = [rate, solve, canonical].map((call) => call(mangled(puzzle)));
    answers.push(hint({ puzzle: mangled(puzzle), grid: mangled(puzzle), candidates }, { scale, timeLimit: 1 }));
    assert.ok(answers.every(({ status }) => typeof status === "string"));
  }
});

test("a time limit ends a long call and loses no row", () => {
  const many = Array(2000).fill(HARDEST);
  for (const call of [rate, explain]) {
    assert.deepEqual(call(many, { timeLimit: 0.05 }).map(({ status }) => status), many.map(() => "timeout"));
  }
  assert.deepEqual(rate([HARDEST, EASY], { timeout: 0.02 }).map(({ status }) => status), ["timeout", "ok"]);
  const isShort = (error) => error instanceof ShortfallError && /time limit/.test(error.message) && error.puzzles.length < 1e6;
  assert.throws(() => generate(1e6, { grade: "hard", timeLimit: 0.1 }), isShort);
});

test("a file gives the program's CSV, whatever its format", () => {
  const samples = fileURLToPath(new URL("../../kakutei-formats/tests/samples", import.meta.url));
  const names = readdirSync(samples).filter((name) => /\.(txt|csv|tsv|jsonl?|sd.|ss|opensudoku)$/.test(name));
  assert.ok(names.length > 20);
  for (const path of names.map((name) => join(samples, name))) {
    const encoding = path.includes("utf16") ? "utf-16le" : undefined;
    assert.equal(rateFile(readFileSync(path), { encoding }).csv, kakutei(["rate", "-q", path]), path);
  }
  const table = `name,puzzle\n${natural.slice(0, 3000).map((puzzle, id) => `=é${id},${puzzle}\n`).join("")}`;
  const parts = [];
  const whole = rateFile(gzipSync(table), { onProgress: (part) => parts.push(part) });
  assert.equal(whole.csv, kakutei(["rate", "-q"], { input: table }));
  assert.deepEqual([parts.map(({ csv }) => csv).join(""), parts.flatMap(({ rows }) => rows)], [whole.csv, whole.rows]);
  assert.ok(parts.length >= 3 && parts[0].total === 3000);
  const legacy = Buffer.from(table, "latin1");
  assert.equal(rateFile(legacy, { encoding: "windows-1252" }).csv, whole.csv);
  assert.match(rateFile(legacy).notes.join(), /line 2/);
  assert.throws(() => rateFile(Buffer.from(`\ufeff${table}`, "utf16le")), /UTF-16LE/);
});

test("the examples of the manual and of the README run", () => {
  for (const page of ["../../../docs/javascript.md", "../package/README.md"]) {
    const [, example] = readFileSync(new URL(page, import.meta.url), "utf8").match(/```js\n(.*?)```/s);
    run(process.execPath, [write("example.js", example)]);
  }
});
