// The pages of `explain --html` and `report`, in headless Chromium.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { MARKUP, SCREENS, assertShowsStep, digitsOn, legibility, visit } from "./browser.js";
import { dataset, everySize, kakutei, kept } from "./support.js";

const CHAINED = "...1...38.....24....9......2..8..6......5.37..7.9.4...5..48..1.41.7...6..9...3...";
const UNSOLVABLE = "8512...7.......6..6.78....2..21......3.....5..1..29.63..8....9....9....5....3....";

/** Writes the page of a puzzle, and gives its path and the same steps as data. */
function explain(name, puzzle, options = [], status = 0) {
  const path = kept(`${name}.html`);
  return [path, JSON.parse(kakutei(["explain", puzzle, "--html", path, "--json", ...options], { status }))];
}

/** A report on a table with times, bad rows, and markup in a header, a column and a puzzle. */
function report(name, note) {
  const quoted = `"${note.replaceAll('"', '""')}"`;
  const puzzles = dataset("natural").slice(0, 400).map(([puzzle]) => puzzle);
  puzzles.push(UNSOLVABLE, CHAINED, CHAINED.slice(1), CHAINED.replace(".", "1"), ".".repeat(81), quoted);
  const table = [`${quoted},puzzle`, ...puzzles.map((puzzle) => `${quoted},${puzzle}`)].join("\n");
  const ratings = kept(`${name}.csv`);
  writeFileSync(ratings, kakutei(["rate", "--with", "time"], { input: table, status: 1 }));
  kakutei(["report", ratings, "--title", note, "-o", kept(`${name}.html`)]);
  return kept(`${name}.html`);
}

test("both pages are readable on a desktop and a phone, in light and in dark", async () => {
  const pages = { explain: explain("explain", CHAINED)[0], report: report("report", "Spring collection") };
  for (const [name, path] of Object.entries(pages)) {
    for (const screen of Object.keys(SCREENS)) {
      for (const colorScheme of ["light", "dark"]) {
        await visit(path, { screen, colorScheme }, async (page) => {
          if (name === "explain") await page.click("#hardest");
          await page.screenshot({ path: kept(`${name}-${screen}-${colorScheme}.png`), fullPage: true });
          assert.deepEqual(await page.evaluate(legibility), { overflows: false, scheme: colorScheme, poor: [] });
        });
      }
    }
  }
});

test("the keyboard steps through a solution", async () => {
  const [path, { steps, grid, conclusion }] = explain("explain", CHAINED);
  await visit(path, {}, async (page) => {
    for (const step of steps.slice(0, 12)) {
      await assertShowsStep(page, step);
      await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("ArrowLeft");
    await page.reload();
    await assertShowsStep(page, steps[11]);

    for (const key of ["End", "ArrowRight"]) await page.keyboard.press(key);
    assert.deepEqual([await digitsOn(page), await page.textContent("#sentence")], [grid, conclusion]);
    for (const key of ["Home", "ArrowLeft", "s", "ArrowRight"]) await page.keyboard.press(key);
    await assertShowsStep(page, steps.find((step) => !step.single));
    await page.keyboard.press("h");
    await assertShowsStep(page, steps.find((step) => step.rating === 9));
  });
});

test("buttons, the timeline and the list step without a keyboard", async () => {
  const [path, { steps }] = explain("explain", CHAINED);
  await visit(path, { screen: "phone" }, async (page) => {
    for (const button of ["#next", "#next", "#previous"]) await page.click(button);
    await assertShowsStep(page, steps[1]);
    await page.locator("#timeline span").nth(20).click();
    await assertShowsStep(page, steps[20]);
    await page.check("#skip");
    await page.locator("#steps li:visible").first().click();
    await assertShowsStep(page, steps.find((step) => !step.single));
  });
});

test("chains are arrows, and one line of a proof can be drawn alone", async () => {
  const [path, { steps }] = explain("explain", CHAINED);
  const arrows = (page) => Promise.all([".strong", ".weak"].map((kind) => page.locator(`#board .link${kind}`).count()));
  await visit(path, {}, async (page) => {
    await page.locator("#timeline span").nth(steps.findIndex((step) => step.technique === "Turbot Fish")).click();
    assert.deepEqual(await arrows(page), [2, 3]);
    for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
    assert.equal(await page.textContent("#proof .chosen"), "(1)r6c1 - (1)r5c3");
    assert.deepEqual(await arrows(page), [0, 1]);
    await page.keyboard.press("ArrowUp");
    assert.ok((await arrows(page))[0] > 1);
  });
});

test("every line of a nested proof can be drawn", async () => {
  const [path, { steps }] = explain("explain-nested", dataset("nested")[0][0]);
  await visit(path, {}, async (page) => {
    await page.locator("#timeline span").nth(steps.findIndex((step) => step.technique.includes("(+ Forcing"))).click();
    assert.ok((await page.locator("#proof .nested").count()) > 0);
    for (const line of await page.locator("#proof li").all()) {
      await page.keyboard.press("ArrowDown");
      assert.match(await line.getAttribute("class"), /chosen/);
      assert.ok((await page.locator("#board circle").count()) > 1);
    }
  });
});

test("HoDoKu's steps show their scores, their named parts and their groups", async () => {
  const [puzzle] = dataset("hodoku/forcing").at(20);
  const [path, { steps, hardest }] = explain("explain-hodoku", puzzle, ["--scale", "hodoku"]);
  const withParts = steps.filter((step) => step.parts.length > 0);
  assert.ok(withParts.some((step) => step.technique.startsWith("Grouped")));
  for (const colorScheme of ["light", "dark"]) {
    await visit(path, { colorScheme }, async (page) => {
      for (const step of withParts) {
        await page.locator("#timeline span").nth(step.number - 1).click();
        await assertShowsStep(page, step);
        assert.equal(await page.textContent("#rating"), `${step.score}`);
        const names = step.parts.map((part) => part.name);
        assert.deepEqual(await page.locator("#legend li:has(.part)").allTextContents(), names);
        assert.equal((await page.locator("#board .group").count()) > 0, names[0].startsWith("group"));
        assert.deepEqual(await page.evaluate(legibility), { overflows: false, scheme: colorScheme, poor: [] });
        await page.screenshot({ path: kept(`explain-hodoku-${step.number}-${colorScheme}.png`) });
      }
      await page.click("#hardest");
      await assertShowsStep(page, steps[hardest - 1]);
    });
  }
});

test("every size is readable on a phone, and so is a contradiction", async () => {
  for (const puzzle of [...everySize(), UNSOLVABLE]) {
    const name = puzzle === UNSOLVABLE ? "explain-broken" : `explain-${Math.sqrt(puzzle.length)}`;
    const [path, { steps, grid, contradiction }] = explain(name, puzzle, [], Number(puzzle === UNSOLVABLE));
    await visit(path, { screen: "phone" }, async (page) => {
      await assertShowsStep(page, steps[0]);
      assert.deepEqual(await page.evaluate(legibility), { overflows: false, scheme: "light", poor: [] });
      await page.screenshot({ path: kept(`${name}.png`) });
      await page.keyboard.press("End");
      assert.equal(await digitsOn(page), grid.replaceAll(".", ""));
      assert.equal(await page.locator("#board .fault").count(), contradiction?.cells.length ?? 0);
    });
  }
});

test("a report has all its parts, and markup from the user's file stays text", async () => {
  await visit(report("report-markup", MARKUP), { screen: "phone" }, async (page) => {
    const parts = ["Ratings", "Hardest technique", "Clues against rating", "Hardest puzzles", "Bad and unrated rows", "Timings"];
    assert.deepEqual(await page.locator("h2").allTextContents(), parts);
    assert.equal(await page.textContent("h1"), MARKUP);
    assert.ok((await page.textContent("#hardest li")).includes(`${MARKUP} ${MARKUP}`));
    assert.equal(await page.locator("script, img").count(), 0);
    assert.equal(await page.evaluate(() => window.ran), undefined);
    assert.equal((await page.evaluate(legibility)).overflows, false);

    const visible = () => Promise.all([".linear", ".logarithmic"].map((scale) => page.isVisible(scale)));
    assert.deepEqual(await visible(), [true, false]);
    await page.check("#logarithmic");
    assert.deepEqual(await visible(), [false, true]);
  });
});
