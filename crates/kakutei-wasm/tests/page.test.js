// The page, opened from the disk in Chromium with no network.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { MARKUP, SCREENS, assertShowsStep, legibility, visit } from "../../bench-runner/tests/pages/browser.js";
import { dataset, kakutei, kept } from "../../bench-runner/tests/pages/support.js";
import { built } from "./installed.js";

const PAGE = join(built, "index.html");
const RATE = ["rate", "-q", "--scale", "se,hodoku,sukaku,sukaku-revised,exchange,trial", "--timeout", "10"];
const natural = dataset("natural");
const puzzles = natural.map(([puzzle]) => puzzle);

const finished = (page) => page.waitForSelector("#results:not([hidden]):has(#stop[hidden])", { timeout: 300_000 });

async function rate(page, text) {
  await page.fill("#text", text);
  await page.click("#rate");
  await finished(page);
}

/** The texts under a heading. */
async function column(page, heading) {
  const place = (await page.locator("#headings th").allTextContents()).indexOf(heading);
  return page.locator(`#rows td:nth-child(${place + 1})`).allTextContents();
}

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return readFileSync(await download.path(), "utf8");
}

test("10,000 pasted puzzles are rated with progress while the page stays alive, then sorted and downloaded", async () => {
  const text = `${puzzles.join("\n")}\n`;
  await visit(PAGE, {}, async (page) => {
    await page.evaluate((text) => {
      // Each frame notes the progress, so a page that froze would have few different notes.
      window.seen = new Set();
      const watch = () => (window.seen.add(document.getElementById("progress").value), requestAnimationFrame(watch));
      watch();
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.getElementById("text").dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    }, text);
    await finished(page);
    assert.ok((await page.evaluate(() => window.seen.size)) >= 10);
    assert.equal(await page.textContent("#state"), "10,000 puzzles");
    assert.equal(await downloaded(page), kakutei(RATE, { input: text }));

    const ratings = natural.map(([, er]) => er);
    assert.deepEqual(await column(page, "SE"), ratings.slice(0, 100));
    ratings.sort((a, b) => b - a);
    await page.getByRole("button", { name: "SE", exact: true }).click();
    await page.click("#later");
    assert.deepEqual(await column(page, "SE"), ratings.slice(100, 200));
    await page.click("th[aria-sort=descending] button");
    assert.deepEqual(await column(page, "SE"), ratings.reverse().slice(0, 100));
    await page.getByRole("button", { name: "HoDoKu", exact: true }).click();
    assert.deepEqual(new Set(await column(page, "HoDoKu")), new Set(["Extreme"]));
  });
});

test("markup in a header, a column, a puzzle or a file's name stays text", async () => {
  const quoted = `"${MARKUP.replaceAll('"', '""')}"`;
  const table = [`${quoted},puzzle`, `${quoted},${puzzles[0]}`, `=1+1,${quoted}`].join("\n");
  await visit(PAGE, {}, async (page) => {
    await rate(page, table);
    const shown = await page.locator("#rows tr").allTextContents();
    assert.ok(shown.length === 2 && shown.every((row) => row.includes(MARKUP)) && shown[1].includes("invalid"));
    assert.equal(await downloaded(page), kakutei(RATE, { input: table, status: 1 }));
    await page.setInputFiles("#file", { name: MARKUP, mimeType: "text/plain", buffer: Buffer.from(MARKUP) });
    await page.waitForSelector("#error:not(:empty)");
    assert.ok((await page.textContent("#error")).includes("onerror"));
    assert.equal(await page.locator("#home :is(script, img)").count(), 0);
    assert.equal(await page.evaluate(() => window.ran), undefined);
  });
});

test("a dropped file is rated, even one that has ratings already, and a long run can be stopped", async () => {
  const drop = (page, text) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "mine.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, text);
  await visit(PAGE, {}, async (page) => {
    await drop(page, `er,puzzle\n99,${puzzles[0]}\n`);
    await finished(page);
    assert.deepEqual([await column(page, "er"), await column(page, "SE")], [["99"], ["2.0"]]);

    await drop(page, dataset("hard").map(([puzzle]) => `${puzzle}\n`.repeat(50)).join(""));
    await page.waitForSelector("#rows tr");
    await page.click("#stop");
    await finished(page);
    const [, count] = (await page.textContent("#state")).match(/^Stopped after (\d+)/);
    assert.equal((await downloaded(page)).trim().split("\n").length, Number(count) + 1);
  });
});

test("a chosen file may be UTF-16 or gzipped", async () => {
  const table = `\ufeffname\tpuzzle\r\n数独\t${puzzles[0]}\r\n`;
  for (const [name, buffer] of [["excel.txt", Buffer.from(table, "utf16le")], ["packed.tsv.gz", gzipSync(table)]]) {
    await visit(PAGE, {}, async (page) => {
      await page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer });
      await finished(page);
      assert.deepEqual([await column(page, "name"), await column(page, "SE")], [["数独"], ["2.0"]]);
    });
  }
});

test("the keyboard alone rates a puzzle, steps through it on two scales, and comes back", async () => {
  const stepsOn = (scale) => JSON.parse(kakutei(["explain", puzzles[1], "--json", "--scale", scale])).steps;
  await visit(PAGE, {}, async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    await press("Tab");
    await page.keyboard.type(puzzles[1]);
    await press("Tab", "Enter");
    await finished(page);
    for (let tabs = 0; tabs < 30 && (await focused()) !== "Show the steps of puzzle 1"; tabs++) await press("Tab");
    await press("Enter");
    await page.waitForSelector("#viewer:not([hidden])");
    await press("ArrowRight", "ArrowRight");
    await assertShowsStep(page, stepsOn("se")[2]);

    await page.waitForSelector("#scale option", { state: "attached" });
    await press("Tab", "ArrowDown");
    await page.getByText("score 664").waitFor();
    await press("Tab", "h");
    await assertShowsStep(page, stepsOn("hodoku").find(({ technique }) => technique === "Remote Pair"));
    await press("Enter");
    await page.waitForSelector("#home:not([hidden])");
    assert.equal(await focused(), "Show the steps of puzzle 1");
  });
});

test("puzzles are generated by grade and by technique", async () => {
  await visit(PAGE, {}, async (page) => {
    await page.fill("#count", "4");
    const generated = async (difficulty) => {
      await page.selectOption("#difficulty", difficulty);
      await page.click("#generate");
      await finished(page);
    };
    await generated("diabolical");
    assert.equal(await page.locator("#rows .chip.diabolical").count(), 4);
    await generated("X-Wing@se");
    assert.deepEqual(await column(page, "Hardest technique"), Array(4).fill("X-Wing"));
    assert.equal((await page.inputValue("#text")).trim().split("\n").length, 4);
  });
});

test("it is readable on a desktop and a phone, in light and in dark", async () => {
  const text = [...puzzles.slice(0, 7), puzzles[7].slice(1), puzzles[8].replace(/\d/, "."), dataset("hard")[0][0]].join("\n");
  for (const screen of Object.keys(SCREENS)) {
    for (const colorScheme of ["light", "dark"]) {
      await visit(PAGE, { screen, colorScheme }, async (page) => {
        const check = async (view) => {
          await page.screenshot({ path: kept(`site-${view}-${screen}-${colorScheme}.png`), fullPage: true });
          assert.deepEqual(await page.evaluate(legibility), { overflows: false, scheme: colorScheme, poor: [] });
        };
        await rate(page, text);
        await check("table");
        await page.locator("#rows button").last().click();
        await page.click("#hardest");
        await check("steps");
      });
    }
  }
});
