// Drives the example page in headless Chromium. SCREENSHOT names a file to keep a picture in.

import assert from "node:assert/strict";
import { test } from "node:test";
import { context } from "esbuild";
import { launch, ROOT } from "../viewer/support.js";

test("the keyboard takes the mannequin and its sword up the hill, and shoots", async (t) => {
  const server = await context({});
  t.after(() => server.dispose());
  const { port } = await server.serve({ servedir: ROOT, host: "127.0.0.1", port: 0 });
  const browser = await launch();
  t.after(() => browser.close());

  const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
  // With no GPU, a busy machine draws slowly.
  page.setDefaultTimeout(180_000);
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  /** @type {(selector: string, hasText: string | RegExp) => Promise<void>} */
  const shows = (selector, hasText) => page.locator(selector, { hasText }).waitFor();
  /** @type {(key: string, substate: string) => Promise<void>} */
  const holding = async (key, substate) => {
    await page.keyboard.down(key);
    await shows("#playing", substate);
  };
  // The panel's text changes by itself, so it is left out.
  const picture = () => page.screenshot({ clip: { x: 320, y: 0, width: 480, height: 500 } });

  await page.goto(`http://127.0.0.1:${port}/crates/wasm/example/`);
  await shows("#playing", "NonCombat, Ready");
  await shows("#position", "16.0, 30.0, 0.0");
  await shows("#holding", "a sword");
  const standing = await picture();

  await page.keyboard.press("KeyX");
  await shows("#arrows", "1 shot, 1 landed");
  await holding("KeyW", "RunForward");
  await shows("#position", /, [1-9]\.\d$/);
  await holding("Shift", "WalkForward");
  await shows("#sent", /^[1-9]/);
  assert.ok(!standing.equals(await picture()));
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await page.keyboard.up("Shift");
  await page.keyboard.up("KeyW");

  for (const [key, substate] of [["KeyE", "SideStepRight"], ["KeyD", "TurnRight"]]) {
    await holding(key, substate);
    await page.keyboard.up(key);
    await shows("#playing", "Ready");
  }
  await page.keyboard.press("KeyG");
  await shows("#finished", "Wave");
  await page.keyboard.press("KeyF");
  await shows("#message", "HandCombat has one");
  await page.keyboard.press("KeyC");
  await shows("#playing", "HandCombat");
  await page.keyboard.press("KeyF");
  await shows("#finished", "AttackHigh1");

  // A slow frame could outlast one jump, and a jump in mid-air is refused, so there are two at once.
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup", "keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "Space" }));
  });
  await shows("#message", /ground|air|jump/);
  assert.deepEqual(faults, []);
});
