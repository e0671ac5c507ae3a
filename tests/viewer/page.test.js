// Playing and drawing, in headless Chromium, from disk and offline.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, clock, figure, go, onPage, press, selected, text, xOf } from "./driving.js";
import { create, crowd, perform, spawn, wait } from "./inputs.js";
import { acmotion, drawn, jsonLines, printed } from "./support.js";

const PAINTED = { paints: true };
const demo = acmotion("demo.html", "view");
const stroll = acmotion("stroll.html", "view", jsonLines("stroll.jsonl", [...spawn(1), wait(0.5), perform(1, "Wave"), wait(2), perform(1, "WalkForward"), wait(8)]));

test("it opens playing, and the space bar pauses it", () =>
  onPage(demo, "", async (page) => {
    await page.waitForFunction(() => parseFloat(document.querySelector("#clock")?.textContent ?? "") > 0);
    await press(page, "Space");
    assert.equal(await clock(page), await clock(page));
    assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
  }));

test("scrubbing moves the figure, and scrubbing back restores it", () =>
  onPage(stroll, "#t=0", async (page) => {
    const [standing, { x, y }] = [await figure(page), await box(page, "#playhead")];
    await page.mouse.move(x + 2, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 52, y + 10);
    // The player waves on the spot, so the camera and the ground are as they were.
    assert.match(await text(page, "#queue"), /action[^]*Wave completes in/);
    assert.ok(!standing.equals(await figure(page)));
    await page.mouse.move(x - 20, y + 10);
    await page.mouse.up();
    assert.equal(await clock(page), 0);
    assert.ok(standing.equals(await figure(page)));
  }, PAINTED));

test("only a smooth pose changes between two steps", () =>
  onPage(stroll, "#t=0.626", async (page) => {
    /** @param {number} time */
    const at = (time) => go(page, `#t=${time}`).then(() => figure(page));
    assert.ok((await figure(page)).equals(await at(0.655)));
    await press(page, "s");
    assert.ok(!(await figure(page)).equals(await at(0.626)));
  }, PAINTED));

test("a click on a refusal shows its reason", () =>
  onPage(demo, "#t=0&actor=2", async (page) => {
    assert.doesNotMatch(await text(page, "#request"), /refused/);
    await page.getByRole("button", { name: "Refused: start Wave" }).click();
    assert.match(await text(page, "#request"), /refused[^]*I19[^]*CantChatEmoteInCombat/);
    assert.match(await text(page, "#state"), /id 1[^]*HandCombat/);
  }));

test("the keys step, change speed and zoom", () =>
  onPage(stroll, "#t=1", async (page) => {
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
      await go(page, `#actor=${id}`);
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
  }, PAINTED);
});

test("the links on either side of an action say which way they go", () => {
  const vector = acmotion("vector.html", "view", "tests/vectors/named/action_via_ready.scenario.jsonl", "--dat", "dat-fixtures/portal.dat");
  return onPage(vector, "#t=0", async (page) => {
    const { y } = await box(page, "#lanes");
    const [start, end] = [await xOf(page, 0), await xOf(page, 1e3)];
    for (const [share, title] of /** @type {const} */ ([[0.28, /^to BowDeep/], [0.83, /^from BowDeep/]])) {
      await page.mouse.move(start + share * (end - start), y + 53);
      assert.match(await text(page, "#tip"), title);
    }
  });
});

test("names from an input stay text", () => {
  const name = `</script><img src=x onerror="throw 1"><!-- &amp;`;
  const log = jsonLines("<b>bold&amp;.jsonl", [0, 1].map((t) => ({ t, dir: "s2c", hex: create(0x80000002 + t, name) })));
  return onPage(acmotion("names.html", "view", log), "#t=0.5", async (page) => {
    assert.equal(await page.textContent("#tags button"), name);
    assert.equal(await selected(page), name);
    await page.click("#actor");
    assert.equal(await page.textContent("#matches span"), name);
    assert.match(await text(page, "#request"), /<\/script><img src=x/);
    assert.equal(await text(page, "#title"), "<b>bold&amp;.jsonl");
    assert.equal(await page.locator("img, b").count(), 0);
  });
});
