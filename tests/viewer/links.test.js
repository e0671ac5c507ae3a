// Sharing a moment.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clock, go, onPage, press, selected, text } from "./driving.js";
import { SESSION } from "./inputs.js";
import { acmotion, jsonLines } from "./support.js";

/** @import { Page } from "playwright-core" */

const session = acmotion("session.html", "view", jsonLines("session.jsonl", SESSION));

/** @param {Page} page */
const panel = async (page) => [await selected(page), await text(page, "aside"), await text(page, "#clock")].join("\n");

/**
 * The address, once it is no longer `stale`.
 * @type {(page: Page, stale: string) => Promise<string>}
 */
const hashAfter = (page, stale) => page.waitForFunction((stale) => location.hash !== stale && { hash: location.hash }, stale).then(() => page.evaluate(() => location.hash));

test("the link of every mark in a recording opens the same panel", async () => {
  /** @type {Map<string, string>} */
  const panels = new Map();
  await onPage(session, "#t=909.124", async (page) => {
    for (const actor of ["0x50000001", "0x80000002"]) {
      await go(page, `#t=909.124&actor=${actor}`);
      for (;;) {
        await press(page, "m", "l");
        const hash = await page.evaluate(() => location.hash);
        if (panels.has(hash)) break;
        panels.set(hash, await panel(page));
      }
    }
  });
  assert.ok(panels.size > SESSION.length, `${panels.size} marks`);
  const [[first, expected], ...rest] = [...panels].reverse();
  await onPage(session, first, async (page) => {
    assert.equal(await panel(page), expected, first);
    for (const [hash, expected] of rest) assert.equal(await go(page, hash).then(() => panel(page)), expected, hash);
  });
});

test("the address follows while paused, and is dropped while playing", () =>
  onPage(session, "#t=910.000&actor=0x50000001", async (page) => {
    await press(page, "ArrowRight", "ArrowDown");
    const hash = await hashAfter(page, "#t=910.000&actor=0x50000001");
    assert.equal(hash, `#t=${(await clock(page)).toFixed(3)}&actor=0x80000002`);
    await press(page, "[", "[", "[", "Space");
    assert.equal(await hashAfter(page, hash), "");
  }));

test("an address that is typed wins over one that the page was about to write", () =>
  onPage(session, "#t=910", async (page) => {
    await page.evaluate(() => {
      location.hash = "#t=911";
      history.replaceState(null, "", "#t=910");
      return new Promise((done) => addEventListener("hashchange", done));
    });
    assert.equal(await clock(page), 911);
  }));

test("Copy link pauses, and puts the address on the clipboard", () =>
  onPage(session, "", async (page) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.getByRole("button", { name: "Copy link" }).click();
    await page.getByText("is copied").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(link, /session\.html#t=/);
    assert.ok(Math.abs(parseFloat(link.split("#t=")[1]) - (await clock(page))) < 0.001);
  }));

test("a message's time, as it is printed or as it is stored, opens just after it", () =>
  onPage(session, "#t=910", async (page) => {
    for (const { t } of SESSION.filter(({ dir }) => dir === "c2s")) {
      for (const typed of [t.toFixed(3), String(t)]) {
        await go(page, `#t=${typed}`);
        assert.match(await text(page, "#marks"), /client: /, typed);
        assert.match(await text(page, "#request"), new RegExp(`at ${t.toFixed(3)} s`), typed);
      }
    }
  }));

test("an actor's id may be hex or decimal, and what the page lacks is said", () =>
  onPage(session, "#t=910&actor=2147483650", async (page) => {
    assert.deepEqual([await selected(page), await text(page, "#notice")], ["Drudge", ""]);
    await go(page, "#actor=0X50000001");
    assert.equal(await selected(page), "Player");
    for (const [hash, complaint] of [["#actor=7", "no actor 7"], ["#t=5", "runs from 909.124 s"], ["#t=soon", "no number"], ["#t=910&mark=9", "no mark 9"]]) {
      await go(page, hash);
      assert.match(await text(page, "#notice"), new RegExp(complaint));
    }
  }));
