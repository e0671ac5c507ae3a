// Builds the npm package in package/. docs/javascript.md says what it needs.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { thirdPartyNotices } from "../../packaging/notices.js";

const TARGET = "wasm32-unknown-unknown";
const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = join(root, "crates/wasm/package");
const generated = join(folder, "src/generated");

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
function run(program, args, env) {
  execFileSync(program, args, { cwd: root, env: { ...process.env, ...env }, stdio: "inherit" });
}

function compile() {
  // The toolchain may not be the workspace's, and two would rebuild each other's work.
  const target = join(process.env.CARGO_TARGET_DIR ?? "target", "wasm");
  // Optimising for speed makes the package too large. Only the two crates that step and draw may inline.
  const overrides = ["acmotion", "acmotion-sequencer"].map((name) => `--config=profile.release.package.${name}.opt-level="s"`);
  const flags = [
    "-Ctarget-feature=+simd128",
    // The usual 325 adds 40 KB to the package, and takes a tenth off a crowd's time.
    "-Cllvm-args=--inlinehint-threshold=60",
    `--remap-path-prefix=${homedir()}=~`,
  ];
  run("cargo", ["build", "-p", "acmotion-wasm", "--release", "--target", TARGET, "--target-dir", target, ...overrides], {
    CARGO_PROFILE_RELEASE_OPT_LEVEL: "z",
    CARGO_PROFILE_RELEASE_LTO: "fat",
    CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "1",
    CARGO_PROFILE_RELEASE_STRIP: "debuginfo",
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  });
  const module = join(target, TARGET, "release/acmotion_wasm.wasm");
  run("wasm-bindgen", [module, "--target=web", "--out-name=core", `--out-dir=${generated}`]);
  const bound = join(generated, "core_bg.wasm");
  // Sorting by name puts each generic function's copies together, where they compress far better.
  run("wasm-opt", ["--reorder-functions-by-name", "--strip-debug", "--strip-producers", bound, "--output", bound]);
  // Its inlining would part them again, and the higher levels compress no better.
  run("wasm-opt", ["-O2", "--skip-pass=inlining-optimizing", bound, "--output", bound]);
}

async function declareTypes() {
  /** @type {{ initSync(from: { module: Uint8Array }): void, commandNames(): string[] }} */
  const core = await import(pathToFileURL(join(generated, "core.js")).href);
  core.initSync({ module: readFileSync(join(generated, "core_bg.wasm")) });
  const names = core.commandNames().map((name) => `\n  | "${name}"`);
  writeFileSync(join(generated, "commands.ts"), `export type CommandName =${names.join("")};\n`);

  const types = join(folder, "types");
  rmSync(types, { recursive: true, force: true });
  run(process.execPath, ["tests/node_modules/typescript/bin/tsc", "--project", folder]);
  // These declare the private half, which refers to declarations that are not shipped.
  for (const name of ["check", "commands", "events", "figures", "files", "frame", "heights", "module"]) rmSync(join(types, `${name}.d.ts`));
}

/** The declarations carry the comments, so the scripts need not. */
function minifyScripts() {
  const dist = join(folder, "dist");
  rmSync(dist, { recursive: true, force: true });
  /** @type {typeof import("../../tests/node_modules/esbuild/lib/main.js")} */
  const esbuild = createRequire(join(root, "tests/package.json"))("esbuild");
  esbuild.buildSync({ absWorkingDir: folder, entryPoints: ["src/**/*.js"], outdir: dist, minify: true, target: "es2022" });
  copyFileSync(join(generated, "core_bg.wasm"), join(dist, "generated/core_bg.wasm"));
}

function gatherLicences() {
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(root, name), join(folder, name));
  writeFileSync(join(folder, "LICENSE-THIRD-PARTY"), thirdPartyNotices(TARGET, ["acmotion-wasm"]));
}

compile();
await declareTypes();
minifyScripts();
gatherLicences();
