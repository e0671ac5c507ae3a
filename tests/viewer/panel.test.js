// What the panel says, and whether it is in sight.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, go, onPage, press, text } from "./driving.js";
import { SESSION, create, perform, spawn, wait } from "./inputs.js";
import { acmotion, jsonLines } from "./support.js";

test("what failed leads, and the actor's name, state and queue stay in view", () => {
  const state = { op: "state", id: 1, style: "HandCombat", forward: "WalkForward", sidestep: "SideStepRight", turn: "TurnRight", actions: [{ motion: "Wave", stamp: 1 }] };
  const path = acmotion("state.html", "view", jsonLines("state.jsonl", [...spawn(1), wait(1), state, wait(1)]));
  const check = async (/** @type {import("playwright-core").Page} */ page) => {
    await press(page, "r");
    assert.match(await text(page, ".why >> nth=0"), /refused[^]*Wave/);
    const reason = await box(page, ".why >> nth=0 >> p >> nth=1");
    assert.ok(reason.y + reason.height < 720);
    assert.doesNotMatch(await text(page, "#request"), /accepted/);
    await page.getByText("other parts").click();
    await page.locator(".why").last().scrollIntoViewIfNeeded();
    assert.match(await text(page, "#request"), /accepted/);
    const { y: limit } = await box(page, "#marks");
    for (const part of ["#actor", "#state", "#queue"]) {
      const { y, height } = await box(page, part);
      assert.ok(y >= 0 && y + height <= limit, part);
    }
  };
  return onPage(path, "#t=0", check, { viewport: { width: 1280, height: 720 } });
});

test("on a phone, the reason for a refusal that is picked is on the first screen", () => {
  const lines = [...spawn(1), perform(1, "HandCombat"), wait(1), perform(1, "Wave"), wait(1)];
  return onPage(acmotion("phone.html", "view", jsonLines("phone.jsonl", lines)), "#t=0", async (page) => {
    await page.click("#next-refusal");
    const { y, height } = await box(page, ".why");
    assert.ok(y + height < 760, `${y + height} px down`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }, { viewport: { width: 390, height: 760 } });
});

test("a hit is told from a footstep, and its frame is explained", () => {
  const lines = [...spawn(1), perform(1, "WalkForward"), wait(1.5), { op: "state", id: 1, style: "HandCombat", actions: [{ motion: "AttackHigh1", stamp: 1 }] }, wait(3)];
  return onPage(acmotion("hit.html", "view", jsonLines("hit.jsonl", lines)), "#t=0", async (page) => {
    await press(page, "h");
    assert.match(await text(page, "#request"), /^HOOK[^]*hook SoundTable/);
    assert.equal(await page.locator("#tags .hits").count(), 0);
    await press(page, "a", "ArrowLeft");
    assert.match(await text(page, "#request"), /^REQUEST/);
    await press(page, "ArrowRight");
    const [, frame] = (await text(page, "#request")).match(/^HIT[^]*hook Attack on frame (\d+)[^]*fires as its frame is left/) ?? [];
    assert.match(await text(page, "#queue"), new RegExp(`${Number(frame) + 1} of`));
    assert.equal(await page.locator("#tags .hits").count(), 1);
  });
});

test("the player's keys, who has control, and what we would send are shown", () => {
  const lines = [
    ...spawn(1, { local: true }),
    { op: "press", id: 1, motion: "WalkForward" },
    wait(1),
    { op: "hold_run", id: 1, on: true },
    wait(1),
    { op: "state", id: 1, actions: [{ motion: "Wave", stamp: 1 }] },
    wait(1),
  ];
  return onPage(acmotion("keys.html", "view", jsonLines("keys.jsonl", lines)), "#t=1", async (page) => {
    assert.match(await text(page, "#state"), /Control\s+the player\s+Keys\s+WalkForward\s+run/);
    assert.match(await text(page, "#now"), /we send: NonCombat WalkForward, run key down/);
    await go(page, "#t=2.5");
    assert.match(await text(page, "#state"), /Control\s+the server[^]*WalkForward is down, but/);
    assert.equal(await text(page, "#state .idle"), "WalkForward");
  });
});

test("the page says when it played on the built-in records, or has no model to show", async () => {
  await onPage(acmotion("own.html", "view", jsonLines("session.jsonl", SESSION)), "#t=910", async (page) => {
    assert.match(await text(page, "#caveats"), /built-in records/);
    assert.doesNotMatch(await text(page, "#caveats"), /No model/);
  });
  const log = jsonLines("rat.jsonl", [0, 1].map((t) => ({ t, dir: "s2c", hex: create(2 + t, "Rat") })));
  await onPage(acmotion("bare.html", "view", log, "--dat", "dat-fixtures/human.dat"), "#t=0", async (page) => {
    assert.match(await text(page, "#caveats"), /^No model for any actor/);
    assert.match(await text(page, "#state"), /Model\s+none, as the records lack .*0x02000001/);
  });
});
