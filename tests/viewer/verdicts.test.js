// What `verify` says of a recording is what the page says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clock, onPage, press, text } from "./driving.js";
import { SESSION, create } from "./inputs.js";
import { acmotion, jsonLines, printed } from "./support.js";

const [log, dat] = [jsonLines("session.jsonl", SESSION), acmotion("demo.dat", "demo")];
const score = JSON.parse(printed("verify", log, "--dat", dat, "--json"));
const session = acmotion("session.html", "view", log, "--dat", dat);

test("a key steps through every interval, and another through the misses, with verify's own errors", () =>
  onPage(session, "#t=909.124", async (page) => {
    /** @type {string[]} */
    const kinds = [];
    for (let count = score.exact + score.near + score.missed + score.idle + score.skipped; count > 0; count--) {
      await press(page, "v");
      kinds.push(await text(page, ".headline").then((headline) => headline.split(/[,:]/)[0]));
    }
    const tally = (/** @type {string} */ kind) => kinds.filter((other) => other === kind).length;
    assert.deepEqual(["exact", "near", "missed", "idle", "not scored"].map(tally), [score.exact, score.near, score.missed, score.idle, score.skipped]);
    assert.ok(score.exact > 0 && score.missed > 0);

    await press(page, "Home");
    for (const { t, duration, verdict, error } of score.inexact) {
      await press(page, "d");
      assert.equal(await text(page, ".headline"), `${verdict}, off by ${error.distance.toFixed(4)} m and ${((error.yaw * 180) / Math.PI).toFixed(2)}°`);
      assert.ok(Math.abs((await clock(page)) - t - duration) < 0.001);
    }
    assert.ok(await page.isVisible("#report-key"));
  }));

test("a recording that cannot be scored says so", () => {
  const lines = [{ t: 909, dir: "s2c", hex: create(0x50000001, "Someone") }, ...SESSION];
  return onPage(acmotion("unscored.html", "view", jsonLines("unscored.jsonl", lines), "--table", "0x09000099"), "#t=910", async (page) => {
    assert.match(await text(page, "#caveats"), /No verdicts/);
  });
});

test("each message that only one side sends is marked, beside those that both do", () =>
  onPage(session, "#t=909.558", async (page) => {
    assert.match(await text(page, "#now"), /client: NonCombat WalkForward[^]*both send: NonCombat WalkForward/);
    const { missing, extra } = score.messages;
    assert.match(await text(page, "#next-mismatch"), new RegExp(`^${missing + extra} mismatch`));
    await press(page, "u");
    assert.match(await text(page, "#request"), /only (we|the client) sends?: [^]*not sent/);
  }));
