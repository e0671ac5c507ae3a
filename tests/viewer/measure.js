// Prints the size of the page for ten minutes of 50 busy actors, and how long it takes to open.

import { statSync } from "node:fs";
import { crowd } from "./inputs.js";
import { acmotion, jsonLines, launch, open } from "./support.js";

const RUNS = 5;

const path = acmotion("crowd.html", "view", jsonLines("crowd.jsonl", crowd(50, 600)));
console.log(`${(statSync(path).size / 1e6).toFixed(1)} MB`);
const browser = await launch();
for (let run = 0; run < RUNS; run++) {
  const { page } = await open(browser, path, "#t=300");
  const marks = await page.evaluate(() => performance.getEntriesByType("mark").map(({ name, startTime }) => `${name} in ${Math.round(startTime)} ms`));
  console.log(marks.join(", "));
  await page.close();
}
await browser.close();
