// Headless Chromium, and what every page is checked for.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { run } from "./support.js";

export const MARKUP = `<script>window.ran = true</script><img src="x" onerror="window.ran = true">`;
export const SCREENS = { desktop: { width: 1280, height: 800 }, phone: { width: 360, height: 740 } };

let browser;
before(async () => {
  const executablePath = process.env.CHROMIUM ?? run("sh", ["-c", "command -v chromium"]).trim();
  browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
});
after(() => browser.close());

/** Opens a page for `use`, and fails if it logged anything or asked for anything but itself or what is under it. */
export async function visit(path, { screen = "desktop", colorScheme = "light" }, use) {
  const page = await browser.newPage({ viewport: SCREENS[screen], colorScheme });
  const address = path.startsWith("http:") ? path : pathToFileURL(path).href;
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => [address, "data:", "blob:"].some((start) => request.url().startsWith(start)) || trouble.push(request.url()));
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(trouble, []);
}

/** Runs in the page: its overflow, its brightness, and its texts that are tiny or faint. */
export function legibility() {
  const luminance = (colour) => {
    const linear = colour.match(/[\d.]+/g).slice(0, 3).map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
  };
  const backdrop = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? backdrop(element.parentElement) : colour;
  };
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const isPoor = (element) => {
    const style = getComputedStyle(element);
    const isDrawn = element instanceof SVGElement;
    const disc = element.previousElementSibling?.closest("circle");
    const behind = disc ? getComputedStyle(disc).fill : backdrop(element);
    const [dark, light] = [isDrawn ? style.fill : style.color, behind].map(luminance).sort();
    const pixels = parseFloat(style.fontSize) * (isDrawn ? element.getScreenCTM().a : 1);
    return (light + 0.05) / (dark + 0.05) < 4.5 || pixels < (isDrawn ? 7.5 : 11);
  };
  const texts = [...document.body.querySelectorAll("*")].filter((element) => element.getClientRects().length && hasText(element));
  return {
    overflows: document.documentElement.scrollWidth > innerWidth,
    scheme: luminance(backdrop(document.body)) < 0.2 ? "dark" : "light",
    poor: texts.filter(isPoor).map((element) => element.outerHTML),
  };
}

/** The digits on the board, in reading order. */
export const digitsOn = async (page) => (await page.locator("#board :is(.clue, .deduced)").allTextContents()).join("");

export async function assertShowsStep(page, step) {
  assert.equal(await page.textContent("#sentence"), step.text);
  assert.equal(await page.textContent("#technique"), step.technique);
  assert.equal(await digitsOn(page), step.grid.replaceAll(".", ""));
  assert.equal(await page.locator("#board circle.gone").count(), step.eliminations.length);
  assert.equal(await page.locator("#board circle.placed").count(), step.placement ? 1 : 0);
}
