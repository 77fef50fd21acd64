// The installed package in Chromium, from a plain script and from a bundle.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";

import { visit } from "../../bench-runner/tests/pages/browser.js";
import { dataset, run } from "../../bench-runner/tests/pages/support.js";
import { install, tool } from "./installed.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const { project, write } = install();

const server = createServer(async ({ url }, response) => {
  const path = join(project, url.endsWith("/") ? `${url}index.html` : url);
  const body = await readFile(path).catch(() => null);
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close());

/** Writes a page whose script makes the package a global. */
const writePage = (script) =>
  write("index.html", `<!doctype html><link rel="icon" href="data:,"><script type="module">${script}; window.kakutei = kakutei;</script>`);

async function assertRates(path, references) {
  await visit(`http://127.0.0.1:${server.address().port}${path}`, {}, async (page) => {
    await page.waitForFunction(() => window.kakutei);
    const rate = (puzzles) =>
      window.kakutei.rate(puzzles).map((row) => [row.puzzle, ...[row.er, row.ep, row.ed].map((it) => it.toFixed(1)), row.technique]);
    assert.deepEqual(await page.evaluate(rate, references.map(([puzzle]) => puzzle)), references);
  });
}

test("a plain module script gives the reference ratings", async () => {
  writePage(`import * as kakutei from "./node_modules/kakutei/index.js"`);
  await assertRates("/", [...dataset("natural"), ...dataset("ladder"), ...dataset("nested").slice(0, 3)]);
});

test("so does a bundle, whether the package loads its module or is given it", async () => {
  const manual = `import * as kakutei from "kakutei/manual"; import url from "kakutei/kakutei.wasm?url"; await kakutei.init(url)`;
  for (const script of [`import * as kakutei from "kakutei"`, manual]) {
    writePage(script);
    run(tool("vite"), ["build", project, "--base", "./", "--target", "es2022", "--logLevel", "error"]);
    await assertRates("/dist/", dataset("natural").slice(0, 100));
  }
});
