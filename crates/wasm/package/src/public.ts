// The package's declarations start here, because JavaScript cannot re-export types.

export * from "./index.js";
export type * from "./types.js";
