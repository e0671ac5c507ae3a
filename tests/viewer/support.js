// Running the command, and opening what it writes in headless Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
const BINARY = process.env.ACMOTION ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/acmotion");

const scratch = mkdtempSync(join(tmpdir(), "acmotion-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * Runs `acmotion ARGS`, and gives its standard output.
 * @param {string[]} args
 */
export const printed = (...args) =>
  execFileSync(BINARY, args, { cwd: ROOT, env: { ...process.env, ACMOTION_DAT: undefined }, stdio: "pipe", encoding: "utf8", maxBuffer: Infinity });

/**
 * Runs `acmotion ARGS -o NAME`, and gives the path of what it wrote.
 * @param {string} name
 * @param {string[]} args
 */
export function acmotion(name, ...args) {
  const path = join(scratch, name);
  printed(...args, "-o", path);
  return path;
}

/**
 * Writes a scenario or a log, and gives its path.
 * @param {string} name
 * @param {object[]} lines
 */
export function jsonLines(name, lines) {
  const path = join(scratch, name);
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  return path;
}

/** Starts the browser that `CHROMIUM` names, or else the `chromium` on the PATH. */
export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("install chromium, or name a browser with CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"], timeout: 300_000 });
}

/**
 * @typedef {object} Looking
 * @property {{ width: number, height: number }} [viewport]
 * @property {boolean} [paints] Whether the 3D view's pixels are filled in, which is slow with no GPU.
 */

function skipPainting() {
  for (const call of ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"]) Object.assign(WebGL2RenderingContext.prototype, { [call]() {} });
}

/**
 * Opens a page from disk, offline, and waits for its first picture. Errors, and requests for
 * anything but the page itself, collect in `faults`.
 * @param {import("playwright-core").Browser} browser
 * @param {string} path
 * @param {string} hash
 * @param {Looking} looking
 */
export async function open(browser, path, hash, { viewport = { width: 1280, height: 800 }, paints = true } = {}) {
  const page = await browser.newPage({ viewport, offline: true });
  // With no GPU, a busy machine draws slowly.
  page.setDefaultTimeout(180_000);
  if (!paints) await page.addInitScript(skipPainting);
  const address = pathToFileURL(path).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(`requested ${request.url()}`));
  await page.goto(address + hash);
  await page.waitForFunction(() => document.body.ariaBusy === "false" || document.querySelector("#message")?.textContent !== "Opening…");
  return { page, faults };
}

/**
 * Waits until whatever has changed is drawn.
 * @param {import("playwright-core").Page} page
 */
export const drawn = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
