// What the tests of the page share: one browser, and ways to work a page and read it.

import assert from "node:assert/strict";
import { after } from "node:test";
import { drawn, launch, open } from "./support.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());
/** Small, because a machine with no GPU draws slowly. */
const VIEWPORT = { width: 900, height: 600 };

/**
 * Runs `check` on a page, which must raise no error and make no request.
 * @param {string} path
 * @param {string} hash
 * @param {(page: Page) => Promise<void>} check
 * @param {import("./support.js").Looking} looking
 */
export async function onPage(path, hash, check, looking = {}) {
  const { page, faults } = await open(browser, path, hash, { viewport: VIEWPORT, paints: false, ...looking });
  try {
    assert.deepEqual(faults, []);
    await check(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = (page, selector) => drawn(page).then(() => page.innerText(selector));
/** @param {Page} page */
export const clock = async (page) => parseFloat(await text(page, "#clock"));
/** @param {Page} page */
export const selected = (page) => drawn(page).then(() => page.inputValue("#actor"));
/** @type {(page: Page, selector: string) => Promise<{ x: number, y: number, width: number, height: number }>} */
export const box = async (page, selector) => (await drawn(page).then(() => page.locator(selector).boundingBox())) ?? assert.fail(`${selector} is hidden`);

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * Types another end to the address.
 * @type {(page: Page, hash: string) => Promise<unknown>}
 */
export const go = (page, hash) =>
  page.evaluate((hash) => {
    history.replaceState(null, "", "#elsewhere");
    location.hash = hash;
    return new Promise((done) => addEventListener("hashchange", () => requestAnimationFrame(done), { once: true }));
  }, hash);

/**
 * Where a time lies in the timeline. It moves the playhead there.
 * @type {(page: Page, time: number) => Promise<number>}
 */
export const xOf = (page, time) => go(page, `#t=${time}`).then(() => box(page, "#playhead")).then(({ x }) => x);

/**
 * The middle of the 3D view, where the followed actor is.
 * @param {Page} page
 */
export async function figure(page) {
  const { width, height } = await box(page, "#scene");
  return page.screenshot({ clip: { x: width / 2 - 60, y: height / 2 - 90, width: 120, height: 180 } });
}
