// Drives the viewer in headless Chromium, from disk and offline.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { REPORTS, create, crowd } from "./inputs.js";
import { acmotion, drawn, jsonLines, launch, open, printed } from "./support.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());
const demo = acmotion("demo.html", "view");
/** Small, because a machine with no GPU draws slowly. */
const VIEWPORT = { width: 900, height: 600 };

/**
 * Runs `check` on a page, which must raise no error and make no request.
 * @param {string} path
 * @param {string} hash
 * @param {(page: Page) => Promise<void>} check
 */
async function onPage(path, hash, check) {
  const { page, faults } = await open(browser, path, hash, VIEWPORT);
  assert.deepEqual(faults, []);
  await check(page);
  assert.deepEqual(faults, []);
  await page.close();
}

/** @type {(page: Page, selector: string) => Promise<string>} */
const text = (page, selector) => drawn(page).then(() => page.innerText(selector));
/** @param {Page} page */
const clock = async (page) => parseFloat(await text(page, "#clock"));
/** @type {(page: Page, selector: string) => Promise<{ x: number, y: number, width: number, height: number }>} */
const box = async (page, selector) => (await drawn(page).then(() => page.locator(selector).boundingBox())) ?? assert.fail(`${selector} is hidden`);

/**
 * The middle of the 3D view, where the followed actor is.
 * @param {Page} page
 */
async function figure(page) {
  const { width, height } = await box(page, "#scene");
  return page.screenshot({ clip: { x: width / 2 - 60, y: height / 2 - 90, width: 120, height: 180 } });
}

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("it opens playing, and the space bar pauses it", () =>
  onPage(demo, "", async (page) => {
    await page.waitForFunction(() => parseFloat(document.querySelector("#clock")?.textContent ?? "") > 0);
    await press(page, "Space");
    assert.equal(await clock(page), await clock(page));
    assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
  }));

test("scrubbing moves the figure, and scrubbing back restores it", () =>
  onPage(demo, "#t=0", async (page) => {
    const [standing, { x, y }] = [await figure(page), await box(page, "#playhead")];
    await page.mouse.move(x + 2, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 36, y + 10);
    // The player waves on the spot, so the camera and the ground are as they were.
    assert.match(await text(page, "#queue"), /action[^]*Wave completes in/);
    assert.ok(!standing.equals(await figure(page)));
    await page.mouse.move(x - 20, y + 10);
    await page.mouse.up();
    assert.equal(await clock(page), 0);
    assert.ok(standing.equals(await figure(page)));
  }));

test("only a smooth pose changes between two steps", () =>
  onPage(demo, "#t=0.626", async (page) => {
    /** @param {number} time */
    const at = (time) => page.evaluate((hash) => (location.hash = hash), `#t=${time}`).then(() => drawn(page)).then(() => figure(page));
    assert.ok((await figure(page)).equals(await at(0.655)));
    await press(page, "s");
    assert.ok(!(await figure(page)).equals(await at(0.626)));
  }));

test("a click on a refusal shows its reason", () =>
  onPage(demo, "#t=0&actor=2", async (page) => {
    assert.doesNotMatch(await text(page, "#request"), /refused/);
    await page.getByRole("button", { name: "Refused: start Wave" }).click();
    assert.match(await text(page, "#request"), /refused[^]*I19[^]*CantChatEmoteInCombat/);
    assert.match(await text(page, "#state"), /id 1[^]*HandCombat/);
  }));

test("the keys step, change speed and zoom", () =>
  onPage(demo, "#t=1", async (page) => {
    await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "Shift+ArrowRight");
    assert.equal(await text(page, "#clock").then((shown) => shown.split(" ")[0]), (2 + 2 / 32).toFixed(3));
    await press(page, ".");
    assert.match(await text(page, "#request"), /start WalkForward[^]*accepted/);
    await press(page, "]");
    assert.equal(await drawn(page).then(() => page.inputValue("#speed")), "2×");
    const pixelsInASecond = async () => {
      const before = await box(page, "#playhead");
      await press(page, "Shift+ArrowRight");
      return (await box(page, "#playhead")).x - before.x;
    };
    const fitted = await pixelsInASecond();
    await press(page, "+");
    assert.ok(Math.abs((await pixelsInASecond()) - 2 * fitted) <= 3);
  }));

test("each actor ends on the frame and at the place that the trace gives", async () => {
  const scenario = jsonLines("crowd.jsonl", crowd(12, 8));
  const trace = printed("replay", scenario, "--json").trim().split("\n").map((line) => JSON.parse(line));
  await onPage(acmotion("crowd.html", "view", scenario), "#t=8.1", async (page) => {
    for (const { id, position, queue, frame } of trace.slice(-12).filter(({ id }) => id % 4 === 0)) {
      await page.selectOption("#actor", `Actor ${id}`);
      const shown = (await text(page, "#state")).match(/Position\s+(.*)/)?.[1].split(", ") ?? [];
      assert.ok(shown.length === 3 && shown.every((metres, axis) => Math.abs(Number(metres) - position[axis]) < 0.006), `${shown} for ${position}`);
      assert.match(await text(page, "#queue li"), new RegExp(`${queue[0][0]}\\s+${Math.floor(frame)} of`));
    }
  });
});

test("without meshes, the figure is sticks that move", () => {
  const scenario = jsonLines("wave.jsonl", [
    { op: "spawn", id: 1, table: "0x09000001" },
    { op: "perform", id: 1, kind: "raw", motion: "Wave" },
    { op: "tick", dt: 0.125, count: 8 },
  ]);
  const meshless = acmotion("meshless.dat", "bundle", "--dat", acmotion("demo.dat", "demo"));
  return onPage(acmotion("sticks.html", "view", scenario, "--dat", meshless), "#t=0", async (page) => {
    const standing = await figure(page);
    await press(page, "End");
    assert.ok(!standing.equals(await figure(page)));
  });
});

test("the links on either side of an action say which way they go", () => {
  const vector = acmotion("vector.html", "view", "tests/vectors/named/action_via_ready.scenario.jsonl", "--dat", "dat-fixtures/portal.dat");
  return onPage(vector, "#t=0", async (page) => {
    const { y } = await box(page, "#lanes");
    for (const [x, title] of /** @type {const} */ ([[360, /^to BowDeep/], [760, /^from BowDeep/]])) {
      await page.mouse.move(x, y + 49);
      assert.match(await text(page, "#tip"), title);
    }
  });
});

test("names from an input stay text", () => {
  const name = `</script><img src=x onerror="throw 1"><!-- &amp;`;
  const log = jsonLines("<b>bold&amp;.jsonl", [0, 1].map((t) => ({ t, dir: "s2c", hex: create(0x80000002 + t, name) })));
  return onPage(acmotion("names.html", "view", log), "#t=0.5", async (page) => {
    assert.equal(await page.textContent("#tags button"), name);
    assert.equal(await page.textContent("#actor option"), name);
    assert.match(await text(page, "#request"), /<\/script><img src=x/);
    assert.equal(await text(page, "#title"), "<b>bold&amp;.jsonl");
    assert.equal(await page.locator("img, b").count(), 0);
  });
});

test("a client's own report is shown with its distance from ours", () =>
  onPage(acmotion("reports.html", "view", jsonLines("reports.jsonl", REPORTS)), "#t=102", async (page) => {
    assert.match(await text(page, "#state"), /3\.00 m from ours, at 102\.000 s/);
    assert.ok(await page.isVisible("#report-key"));
  }));
