// Runs the Khronos validator on exports.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
// @ts-expect-error The package has no types.
import { validateBytes } from "gltf-validator";
import { SESSION, create } from "./inputs.js";
import { acmotion, jsonLines } from "./support.js";

const tick = { op: "tick", dt: 0.1, count: 3 };
const comingAndGoing = jsonLines("coming.jsonl", [
  { op: "spawn", id: 1, table: "0x09000002" },
  tick,
  { op: "packet", hex: create(2, 'a "name"') },
  tick,
  { op: "set_table", id: 1, table: "0x09000001" },
  tick,
]);

const EXPORTS = {
  "the demonstration": [],
  "one cycle": ["--motion", "RunForward"],
  "one action": ["--motion", "AttackMed1", "--style", "HandCombat"],
  "a motion that takes no time": ["--motion", "Off", "--table", "0x09000002", "--setup", "0x02000002"],
  "actors that come late, change body or have no setup": [comingAndGoing],
  "a recording, on records with no meshes": [jsonLines("reports.jsonl", SESSION), "--dat", "dat-fixtures/human.dat"],
};

for (const [name, args] of Object.entries(EXPORTS)) {
  test(`${name} is valid glTF`, async () => {
    for (const keys of ["step", "linear"]) {
      const { issues, info } = await validateBytes(new Uint8Array(readFileSync(acmotion("out.glb", "export", "--keys", keys, ...args))));
      assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages.slice(0, 5)));
      assert.equal(info.animationCount, 1);
    }
  });
}
