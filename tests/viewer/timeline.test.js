// What the timeline shows, and what the pointer does in it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, clock, go, onPage, press, selected, text, xOf } from "./driving.js";
import { create, crowd, perform, remove, spawn, wait } from "./inputs.js";
import { acmotion, jsonLines } from "./support.js";

/** @import { Page } from "playwright-core" */

/** @type {(name: string, lines: object[]) => string} */
const view = (name, lines) => acmotion(`${name}.html`, "view", jsonLines(`${name}.jsonl`, lines));

/**
 * The texts that the timeline paints when it is next resized.
 * @param {Page} page
 */
const painted = (page) =>
  page.evaluate(async () => {
    /** @type {string[]} */
    const texts = [];
    CanvasRenderingContext2D.prototype.fillText = (text) => void texts.push(text);
    document.body.style.width = "99%";
    for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
    return texts;
  });

test("an actor's bar ends when it is deleted, and starts again when it is created", () => {
  const walk = { op: "state", id: 2, forward: "WalkForward" };
  const lines = [{ op: "packet", hex: create(2, "Rat") }, walk, wait(2), { op: "packet", hex: remove(2) }, wait(3), { op: "packet", hex: create(2, "Rat") }, walk, wait(2)];
  return onPage(view("twice", lines), "#t=0", async (page) => {
    const { x, y } = await box(page, "#lanes");
    /** @param {number} time */
    const colourAt = async (time) =>
      page.evaluate(([x, y]) => document.querySelector("footer")?.querySelector("canvas")?.getContext("2d")?.getImageData(x, y, 1, 1).data.join(), [(await xOf(page, time)) - x, 45]);
    const [before, after, between] = [await colourAt(1.8), await colourAt(6.8), await colourAt(3.5)];
    assert.ok(before === after && before !== between);
    assert.match(await text(page, "#state"), /Not in the scene: it is deleted/);
    await page.mouse.move(await xOf(page, 3.5), y + 52);
    assert.equal(await text(page, "#tip"), "it is deleted");
  });
});

test("refusals at one instant are counted and named, and clicks go through them", () => {
  const lines = [...spawn(1), perform(1, "HandCombat"), wait(2), ...["Wave", "Sitting", "WalkForward"].map((motion) => perform(1, motion)), wait(2)];
  return onPage(view("refusals", lines), "#t=3", async (page) => {
    assert.match(await text(page, "#request"), /start Wave[^]*refused/);
    const button = page.getByRole("button", { name: "Refused: start Wave; start Sitting" });
    assert.equal(await button.innerText(), "2");
    for (const name of ["Wave", "Sitting", "Wave"]) {
      await button.click();
      assert.equal(await text(page, ".headline"), `start ${name}`);
    }
    assert.match(await text(page, "#now"), /start Wave\s+start Sitting\s+start WalkForward/);
    assert.ok((await painted(page)).includes("start Wave +2"));
  });
});

test("a long input opens whole, where someone is in the scene, and Unix times count from its start", () => {
  const start = 1_700_000_000.25;
  const lines = [{ t: start, dir: "s2c", hex: remove(9) }, ...[40, 200].map((t, at) => ({ t: start + t, dir: "s2c", hex: create(2 + at, "Rat") }))];
  return onPage(view("long", lines), "", async (page) => {
    await press(page, "Space");
    assert.ok((await clock(page)) >= start + 40);
    assert.match(await text(page, "#state"), /Position/);
    const texts = await painted(page);
    for (const label of ["1700000000", "+50 s", "+150 s"]) assert.ok(texts.includes(label), `${label} in ${texts}`);
  });
});

const busy = view("busy", crowd(20, 4));

test("a drag scrubs and keeps the actor, wherever it starts; a click selects", () =>
  onPage(view("pair", [...spawn(1), ...spawn(2), wait(1), perform(2, "Wave"), wait(3)]), "#t=0", async (page) => {
    const [{ y }, mark, end] = [await box(page, "#lanes"), await xOf(page, 1), await xOf(page, 3)];
    const [secondInputs, secondNodes] = [y + 98, y + 115];
    for (const level of [secondInputs, secondNodes]) {
      await go(page, "#t=0");
      await page.mouse.move(mark, level);
      await page.mouse.down();
      await page.mouse.move(end, level, { steps: 2 });
      await page.mouse.up();
      assert.ok(Math.abs((await clock(page)) - 3) < 0.02);
      assert.equal(await selected(page), "Actor 1");
    }
    await page.mouse.click(mark, secondInputs);
    assert.deepEqual([await selected(page), await clock(page), await text(page, ".headline")], ["Actor 2", 1, "start Wave"]);
  }));

test("the wheel scrolls the lanes, and zooms with Ctrl", () =>
  onPage(busy, "#t=1", async (page) => {
    const [{ x, y }, before] = [await box(page, "#lanes"), await box(page, "#playhead")];
    await page.mouse.move(x + 500, y + 100);
    await page.mouse.wheel(0, 120);
    await page.waitForFunction(() => document.querySelector("#timeline")?.scrollTop === 120);
    assert.equal((await box(page, "#playhead")).x, before.x);
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -60);
    await page.waitForFunction((x) => (document.querySelector("#playhead")?.getBoundingClientRect().x ?? x) < x, before.x);
  }));
