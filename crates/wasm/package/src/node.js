// Node cannot fetch a file, but can read one at once, so there the package is ready on import.

import { readFileSync } from "node:fs";
import { initFromBytes } from "./module.js";

initFromBytes(readFileSync(new URL("./generated/core_bg.wasm", import.meta.url)));

export * from "./index.js";
