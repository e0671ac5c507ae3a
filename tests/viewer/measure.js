// Prints a page's size, and how long it takes to open. With no path, it makes the page for ten
// minutes of 50 busy actors.

import { statSync } from "node:fs";
import { crowd } from "./inputs.js";
import { acmotion, jsonLines, launch, open } from "./support.js";

const RUNS = 3;

const path = process.argv[2] ?? acmotion("crowd.html", "view", jsonLines("crowd.jsonl", crowd(50, 600)));
console.log(`${(statSync(path).size / 1e6).toFixed(1)} MB`);
const browser = await launch();
const session = await browser.newBrowserCDPSession();
const processes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
for (let run = 0; run < RUNS; run++) {
  const before = new Map((await processes()).map(({ id, cpuTime }) => [id, cpuTime]));
  const { page } = await open(browser, path, "#t=300");
  // Unlike the time on the clock, this hardly depends on what else the machine is doing.
  const spent = (await processes()).map(({ id, type, cpuTime }) => ({ type, seconds: cpuTime - (before.get(id) ?? 0) }));
  const marks = await page.evaluate(() => performance.getEntriesByType("mark").map(({ name, startTime }) => `${name} in ${Math.round(startTime)} ms`));
  console.log(`${marks.join(", ")}; processor seconds: ${spent.map(({ type, seconds }) => `${type} ${seconds.toFixed(2)}`).join(", ")}`);
  await page.close();
}
await browser.close();
