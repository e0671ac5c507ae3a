// Takes the picture in docs/viewer.png.

import { join } from "node:path";
import { ROOT, acmotion, drawn, launch, open } from "./support.js";

const browser = await launch();
const { page } = await open(browser, acmotion("demo.html", "view"), "#t=18.95", { viewport: { width: 1360, height: 860 } });
await drawn(page);
await page.screenshot({ path: join(ROOT, "docs/viewer.png") });
await browser.close();
