// Times `rate` on the `natural` set against the program on one thread, in turns.
//
//   cargo xtask wasm && cargo build --release -p bench-runner
//   KAKUTEI=target/release/kakutei node crates/kakutei-wasm/benches/against_cli.js

import { statSync } from "node:fs";

import { dataset, kakutei } from "../../bench-runner/tests/pages/support.js";
import { install } from "../tests/installed.js";

const ROUNDS = 9;

const { archive, load, write } = install();
const puzzles = dataset("natural").map(([puzzle]) => puzzle);
const [input, output] = [write("natural.txt", puzzles.join("\n")), write("ratings.csv", "")];

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const loading = await milliseconds(load);
const { rate } = await load();
const pairs = [];
for (let round = 0; round <= ROUNDS; round++) {
  const native = await milliseconds(() => kakutei(["rate", input, "-q", "-j", "1", "-o", output]));
  pairs.push([await milliseconds(() => rate(puzzles)), native]);
}

const told = ([ours, native]) => `${ours.toFixed(0)} ms, ${(ours / native).toFixed(2)} times the program's ${native.toFixed(0)} ms`;
const later = pairs.slice(1).sort(([a, b], [c, d]) => a / b - c / d);
console.log(`${statSync(archive).size} bytes packed, loaded in ${loading.toFixed(0)} ms`);
console.log(`first call: ${told(pairs[0])}`);
console.log(`median of ${ROUNDS} later calls: ${told(later[ROUNDS >> 1])}`);
