// The keyboard's focus, the search for an actor, and the pointer in the scene.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, clock, go, onPage, press, selected, text } from "./driving.js";
import { perform, spawn, wait } from "./inputs.js";
import { acmotion, jsonLines } from "./support.js";

const lines = [...spawn(1), ...spawn(2, {}, [11.5, 12, 0]), ...spawn(0x80000003, {}, [40, 40, 0]), perform(1, "WalkForward"), wait(3)];
const trio = acmotion("trio.html", "view", jsonLines("trio.jsonl", lines));

test("typing in the actor list searches, and fires no shortcut", () =>
  onPage(trio, "#t=1", async (page) => {
    await press(page, "/");
    await page.keyboard.type("fs p.");
    assert.match(await text(page, "#matches"), /No actor/);
    const switches = await Promise.all(["follow", "smooth", "play", "paths"].map((id) => page.getAttribute(`#${id}`, "aria-pressed")));
    assert.deepEqual([switches.join(), await clock(page)], ["true,false,false,true", 1]);
    await page.fill("#actor", "0X8");
    await press(page, "Enter");
    assert.equal(await selected(page), "Actor 0x80000003");
    await page.click("#actor");
    await page.getByRole("option", { name: "Actor 2" }).click();
    assert.equal(await selected(page), "Actor 2");
  }));

test("Space presses the button that has the focus", () =>
  onPage(trio, "#t=1", async (page) => {
    await page.focus("#smooth");
    await press(page, "Space");
    assert.equal(await clock(page), 1);
    assert.deepEqual([await page.getAttribute("#smooth", "aria-pressed"), await page.getAttribute("#play", "aria-pressed")], ["true", "false"]);
  }));

test("a pan lasts while the camera follows", () =>
  onPage(trio, "#t=1", async (page) => {
    const before = await box(page, "#tags .selected");
    await page.mouse.move(100, 250);
    await page.mouse.down({ button: "right" });
    await page.mouse.move(220, 250);
    await page.mouse.up({ button: "right" });
    const panned = await box(page, "#tags .selected");
    assert.ok(panned.x > before.x + 80);
    await go(page, "#t=3");
    assert.ok(Math.abs((await box(page, "#tags .selected")).x - panned.x) <= 1);
  }));

test("a click on a figure selects it, and one on the ground or a drag does not", () =>
  onPage(trio, "#t=1", async (page) => {
    const tag = await box(page, "#tags >> text=Actor 2");
    const [x, y] = [tag.x + tag.width / 2, tag.y + tag.height + 45];
    await page.mouse.click(20, 200);
    await page.mouse.move(x - 6, y);
    await page.mouse.down();
    await page.mouse.move(x, y);
    await page.mouse.up();
    assert.equal(await selected(page), "Actor 1");
    await page.mouse.click(x, y);
    assert.equal(await selected(page), "Actor 2");
  }));
