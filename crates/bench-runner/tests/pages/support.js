// Runs the program and the tools that judge what it writes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const program = process.env.KAKUTEI ?? join(root, "target/debug/kakutei");

/** A path among the pages, books and screenshots, which are kept for people to look at. */
export function kept(name) {
  const directory = join(root, "target/pages");
  mkdirSync(directory, { recursive: true });
  return join(directory, name);
}

/** The standard output of a command, which must end with this status. */
export function run(command, args, { input = "", status = 0 } = {}) {
  const result = spawnSync(command, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ifError(result.error);
  assert.equal(result.status, status, result.stderr);
  return result.stdout;
}

export const kakutei = (args, options) => run(program, args, options);

export const example = (name) => join(root, "examples", name);

/** The rows of a reference set, each as puzzle, ER, EP, ED and technique. */
export function dataset(name) {
  const lines = readFileSync(join(root, "datasets", `${name}.csv`), "utf8").trim().split("\n");
  return lines.slice(1).map((line) => line.split(","));
}

/** One generated puzzle of each size, as lines. */
export function everySize() {
  const options = ["-n", "1", "--seed", "1", "--no-rate", "--output-format", "lines", "--quiet"];
  const clues = { 4: [], 6: [], 9: [], 16: ["--clues", "130"] };
  return [4, 6, 9, 16].map((size) => kakutei(["generate", "--size", `${size}`, ...clues[size], ...options]).trim());
}
