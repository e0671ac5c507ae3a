// Takes the picture in docs/viewer.png.

import { join } from "node:path";
import { ROOT, acmotion, drawn, launch, open } from "./support.js";

const browser = await launch();
const { page } = await open(browser, acmotion("demo.html", "view"), "#t=26.031", { viewport: { width: 1360, height: 860 } });
// Orbit to the sword's side, step back, and pan until the ghost is in sight too.
await page.mouse.move(500, 400);
await page.mouse.down();
await page.mouse.move(204, 392);
await page.mouse.up();
await page.mouse.wheel(0, 780);
await page.mouse.down({ button: "right" });
await page.mouse.move(24, 508);
await page.mouse.up({ button: "right" });
await drawn(page);
await page.screenshot({ path: join(ROOT, "docs/viewer.png") });
await browser.close();
