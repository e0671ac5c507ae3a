// What the library draws is what the page shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, figure, go, onPage, text } from "./driving.js";
import { createShade, createSword, hide, remove, spawn, wait, wearHelmet } from "./inputs.js";
import { acmotion, jsonLines } from "./support.js";

const PAINTED = { paints: true, viewport: { width: 780, height: 520 } };

test("a held item, a swapped part, hiding, scale and translucency each change the picture", () => {
  /** @type {[packets: string[], model: string | undefined][]} */
  const changes = [
    [[createShade(1, 1, 0)], undefined],
    [[createSword(2, 1)], undefined],
    [[wearHelmet(1)], "1 swapped part"],
    [[remove(2), hide(1)], "hidden"],
    [[remove(1), createShade(1, 0.75, 0)], "scale 0.75"],
    [[remove(1), createShade(1, 1, 0.5)], "50% translucent"],
    [[remove(1), createShade(1, 1, 0)], undefined],
  ];
  // The steps are too short to reach another frame.
  const lines = changes.flatMap(([packets]) => [...packets.map((hex) => ({ op: "packet", hex })), { op: "tick", dt: 0.002 }]);
  return onPage(acmotion("looks.html", "view", jsonLines("looks.jsonl", [{ op: "full_rules" }, ...lines])), "#t=0", async (page) => {
    const pictures = [];
    for (const [at, [, model]] of changes.entries()) {
      await go(page, `#t=${(at * 0.002).toFixed(3)}&actor=1`);
      assert.equal((await text(page, "#state")).match(/Model\s+(.*)/)?.[1], model);
      pictures.push((await figure(page)).toString("base64"));
    }
    assert.equal(pictures.pop(), pictures[0]);
    assert.equal(new Set(pictures).size, pictures.length);
  }, PAINTED);
});

test("terrain is drawn where the records have it, and only there", async () => {
  const scenario = jsonLines("slope.jsonl", [{ op: "full_rules" }, ...spawn(1, {}, [36, 12, 4]), wait(0.25)]);
  /** @param {string[]} records */
  const isGreen = async (...records) => {
    let colour = [0, 0, 0];
    await onPage(acmotion("slope.html", "view", scenario, ...records), "#t=0.25", async (page) => {
      const { width, height } = await box(page, "#scene");
      const png = await page.screenshot({ clip: { x: width - 60, y: height * 0.6, width: 1, height: 1 } });
      colour = await page.evaluate(async (bytes) => {
        const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
        pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
        return [...pen.getImageData(0, 0, 1, 1).data];
      }, [...png]);
    }, PAINTED);
    return colour[1] > colour[2];
  };
  assert.deepEqual([await isGreen("--dat", acmotion("demo.dat", "demo")), await isGreen()], [true, false]);
});
