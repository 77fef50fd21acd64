// The PDF book, as qpdf and Poppler read it.

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { test } from "node:test";

import { dataset, everySize, example, kakutei, kept, run } from "./support.js";

const nines = dataset("ladder").filter((_, index) => index % 300 === 0).map(([puzzle]) => puzzle);

function print(name, input, options = []) {
  const path = kept(name);
  kakutei(["print", "-o", path, ...options], { input });
  run("qpdf", ["--check", path]);
  return path;
}

/** The frames of the grids on a page, in reading order, from the heavy lines that Poppler draws. */
function frames(path, page) {
  const svg = run("pdftocairo", ["-svg", "-f", `${page}`, "-l", `${page}`, path, "-"]);
  const height = Number(svg.match(/viewBox="0 0 [\d.]+ ([\d.]+)"/)[1]);
  const black = svg.split("\n").filter((line) => /stroke(="|:)rgb\(0%, ?0%, ?0%\)/.test(line));
  const boxes = black.map((line) => {
    const numbers = line.match(/ d="([^"]+)"/)[1].match(/[\d.]+/g).map(Number);
    const [xs, ys] = [0, 1].map((axis) => numbers.filter((_, index) => index % 2 === axis));
    const [side, tall] = [xs, ys].map((all) => Math.max(...all) - Math.min(...all));
    return { x: Math.min(...xs), y: height - Math.max(...ys), side, tall };
  });
  // In black ink the thin lines of a grid are black too, and so are the rules under headings.
  const squares = boxes.filter(({ side, tall }) => Math.abs(side - tall) < 1);
  return squares.filter(({ x, y }, at) => at === 0 || Math.hypot(x - squares[at - 1].x, y - squares[at - 1].y) > 1);
}

/** Every grid of the book as one line, each digit put in the cell where it stands on the page. */
function extractGrids(path, sides) {
  const pages = run("pdftotext", ["-bbox", path, "-"]).split("<page ").slice(1);
  const grids = [];
  pages.forEach((page, index) => {
    const words = [...page.matchAll(/xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.+?)</g)];
    for (const frame of frames(path, index + 1)) {
      const side = sides[grids.length];
      const cells = Array(side * side).fill(".");
      for (const [, left, top, right, bottom, text] of words) {
        const column = Math.floor((((+left + +right) / 2 - frame.x) / frame.side) * side);
        const row = Math.floor((((+top + +bottom) / 2 - frame.y) / frame.side) * side);
        if (Math.min(row, column) >= 0 && Math.max(row, column) < side) cells[row * side + column] = text;
      }
      grids.push(cells.join(""));
    }
  });
  return grids;
}

function assertHolds(path, puzzles) {
  const solved = kakutei(["solve", "--output-format", "lines"], { input: puzzles.join("\n") });
  const expected = [...puzzles, ...solved.trim().split("\n")];
  assert.deepEqual(extractGrids(path, expected.map((grid) => Math.sqrt(grid.length))), expected);
}

/** Renders a page to a PNG file to look at, and counts its red pixels. */
function redPixels(path, page) {
  const stem = path.replace(".pdf", `-${page}`);
  const pages = ["-f", `${page}`, "-l", `${page}`, "-singlefile", "-r", "80"];
  run("pdftoppm", [...pages, "-png", path, stem]);
  run("pdftoppm", [...pages, path, stem]);
  const image = readFileSync(`${stem}.ppm`);
  rmSync(`${stem}.ppm`);
  let red = 0;
  for (let at = image.indexOf("255\n") + 4; at < image.length; at += 3) red += image[at] > image[at + 1] + 100;
  return red;
}

for (const [paper, size] of [["a4", "A4"], ["letter", "letter"]]) {
  for (const perPage of [1, 2, 4, 6]) {
    test(`${perPage} a page on ${size}: the digits are the puzzles' and their solutions'`, () => {
      const options = ["--paper", paper, "--per-page", `${perPage}`, "--title", "Rätsel – “Weekend” (5 €)"];
      const path = print(`book-${paper}-${perPage}.pdf`, nines.join("\n"), options);
      const pages = Math.ceil(nines.length / perPage) + Math.ceil(nines.length / 6);
      assert.match(run("pdfinfo", [path]), new RegExp(`Pages: +${pages}\n[^]*\\(${size}\\)`));
      assert.match(run("pdftotext", [path, "-"]), /^Rätsel – “Weekend” \(5 €\)\n/);
      assertHolds(path, nines);
      assert.equal(redPixels(path, 1), 0);
      assert.ok(redPixels(path, pages) > 500);
    });
  }
}

test("one book may mix all four sizes, and 16x16 gets a page to itself", () => {
  const puzzles = everySize();
  const path = print("book-sizes.pdf", puzzles.join("\n"));
  assertHolds(path, puzzles);
  assert.deepEqual([4, 5].map((page) => redPixels(path, page) > 0), [false, true]);
});

test("generate can be piped in", () => {
  const rows = kakutei(["generate", "-n", "3", "--seed", "1", "--grade", "hard"]);
  const path = print("book-generated.pdf", rows);
  assertHolds(path, rows.trim().split("\n").slice(1).map((row) => row.split(",")[0]));
  assert.equal(run("pdftotext", [path, "-"]).match(/Hard/g).length, 6);
});

test("an installed font steps in for a title that Helvetica cannot draw", () => {
  const path = print("book-substitute.pdf", nines[0], ["--title", "Судоку και Łamigłówki"]);
  assert.match(run("pdftotext", [path, "-"]), /^Судоку και Łamigłówki\n/);
  assert.match(run("pdffonts", [path]), /yes +yes +yes/);
  assertHolds(path, nines.slice(0, 1));
});

test("bookmarks lead to the puzzles and to the solutions", () => {
  const bookmarks = (options) => {
    const path = print("book-bookmarks.pdf", nines.slice(0, 5).join("\n"), options);
    const { outlines } = JSON.parse(run("qpdf", ["--json", "--json-key=outlines", path]));
    return outlines.map(({ title, destpageposfrom1 }) => `${title} ${destpageposfrom1}`);
  };
  assert.deepEqual(bookmarks([]), ["Puzzles 1", "Solutions 3"]);
  assert.deepEqual(bookmarks(["--no-solutions"]), ["Puzzles 1"]);
});

test("a title is drawn by a font that has it, or refused", () => {
  const title = "Судоку και Łamigłówki";
  const font = run("fc-match", ["--format=%{file}", "DejaVu Sans"]);
  const path = print("book-font.pdf", nines.join("\n"), ["--title", title, "--font", font]);
  assert.equal(run("pdftotext", [path, "-"]).split("\n")[0], title);
  assert.match(run("pdffonts", [path]), /DejaVuSans .* yes +yes +yes/);
  assertHolds(path, nines);
  assert.equal(redPixels(path, 1), 0);

  for (const options of [["--title", "سودوكو"], ["--title", "数独", "--font", font]]) {
    kakutei(["print", "-o", kept("refused.pdf"), ...options], { input: nines[0], status: 2 });
    assert.ok(!existsSync(kept("refused.pdf")));
  }
});

/** For each page at 36 dpi: whether it has colour, and how far its ink stays from each edge, in inches. */
function* inkOf(path, pages) {
  const stem = path.replace(".pdf", "-ink");
  run("pdftoppm", ["-r", "36", path, stem]);
  for (let page = 1; page <= pages; page++) {
    const file = `${stem}-${`${page}`.padStart(`${pages}`.length, "0")}.ppm`;
    const image = readFileSync(file);
    rmSync(file);
    const [header, width, height] = image.toString("latin1", 0, 30).match(/P6\s(\d+) (\d+)\s255\s/);
    const ink = { page, colour: false, left: Infinity, right: Infinity, top: Infinity, bottom: Infinity };
    for (let pixel = 0; pixel < width * height; pixel++) {
      const at = header.length + 3 * pixel;
      ink.colour ||= image[at] !== image[at + 1] || image[at] !== image[at + 2];
      if (image[at] === 255) continue;
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      const gaps = { left: x, right: width - 1 - x, top: y, bottom: height - 1 - y };
      for (const edge in gaps) ink[edge] = Math.min(ink[edge], gaps[edge] / 36);
    }
    yield ink;
  }
}

test("the graded example is a book that a print shop takes", () => {
  const rows = kakutei(["generate", "--plan", example("graded/plan.csv"), "--seed", "1"]);
  const path = print("book-graded.pdf", rows, ["--settings", example("graded/book.toml")]);
  assert.match(run("pdfinfo", [path]), /Pages: +190\n[^]*432 x 648 pts/);

  const fonts = run("pdffonts", [path]).trim().split("\n").slice(2);
  assert.deepEqual(fonts.map((font) => /yes +yes +yes/.test(font)), [true, true]);

  const pixel = 1 / 36;
  for (const { page, colour, left, right, top, bottom } of inkOf(path, 190)) {
    const [inner, outer] = page % 2 ? [left, right] : [right, left];
    assert.ok(!colour && inner > 0.7 - 2 * pixel && Math.min(outer, top, bottom) > 0.45 - 2 * pixel, `page ${page}`);
  }

  const puzzles = rows.match(/(?<=^|,)(?=\d*\.)[.\d]{81}/gm);
  assert.equal(puzzles.length, 300);
  assertHolds(path, puzzles);

  const { outlines } = JSON.parse(run("qpdf", ["--json", "--json-key=outlines", path]));
  const parts = outlines.map(({ title, destpageposfrom1 }) => `${title} ${destpageposfrom1}`);
  assert.deepEqual(parts, ["Gentle 5", "Easy 37", "Medium 69", "Hard 101", "Diabolical 133", "Solutions 165"]);
  const contents = run("pdftotext", ["-f", "3", "-l", "3", "-layout", path, "-"]);
  assert.equal(contents.trim().replace(/\s+/g, " "), `Contents ${parts.join(" ")}`);
});

test("a worksheet has no colour, and its answer gives the step's sentence", () => {
  const rows = kakutei(["generate", "--seed", "1", "--scale", "hodoku", "--uses", "xy-chain"]);
  const path = print("worksheet.pdf", rows, ["--scale", "hodoku", "--before", "xy-chain"]);
  assert.deepEqual([1, 2].map((page) => redPixels(path, page)), [0, 0]);
  assert.match(run("pdftotext", ["-raw", "-f", "2", path, "-"]), /Unless\sr\dc\d\sis\s\d,\sthe\schain\sshows/);
});
