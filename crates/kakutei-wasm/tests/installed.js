// The package as a user gets it: packed, and installed outside the checkout.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { run } from "../../bench-runner/tests/pages/support.js";

export const built = process.env.KAKUTEI_WASM ?? fileURLToPath(new URL("../../../target/wasm", import.meta.url));

/** A new project with the package in it, which is removed when the process ends. */
export function install() {
  const project = mkdtempSync(join(tmpdir(), "kakutei-"));
  process.on("exit", () => rmSync(project, { recursive: true }));
  const write = (name, text) => (writeFileSync(join(project, name), text), join(project, name));
  write("package.json", `{ "private": true, "type": "module" }`);
  const archive = join(project, run("npm", ["pack", "--silent", "--pack-destination", project, join(built, "package")]).trim());
  run("npm", ["install", "--silent", "--offline", "--no-audit", "--no-fund", "--prefix", project, archive]);
  const load = () => import(pathToFileURL(write("entry.js", `export * from "kakutei";`)));
  return { project, archive, write, load };
}

/** A tool among this folder's development dependencies. */
export const tool = (name) => fileURLToPath(new URL(`../node_modules/.bin/${name}`, import.meta.url));
