// The package as Node loads it. crates/wasm/build.js must have been run.

export * from "../../crates/wasm/package/src/node.js";
