// The notices of other people's crates, which must travel with what they are linked into.
// As a program, it prints them: node packaging/notices.js TARGET PACKAGE...

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string[]} args */
function askCargo(...args) {
  return execFileSync("cargo", args, { cwd: new URL("..", import.meta.url), encoding: "utf8", maxBuffer: Infinity });
}

/**
 * @param {string} target Rust's name for the platform.
 * @param {string[]} ours The packages that are shipped.
 */
export function thirdPartyNotices(target, ours) {
  const tree = askCargo("tree", ...ours.map((name) => `-p=${name}`), `--target=${target}`, "--edges=normal,no-proc-macro", "--prefix=none");
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: { name: string, version: string, license: string, source: string | null, manifest_path: string }[] }} */
  const { packages } = JSON.parse(askCargo("metadata", "--format-version=1", `--filter-platform=${target}`));
  const notices = packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, manifest_path }) => {
      const files = readdirSync(dirname(manifest_path), { recursive: true, encoding: "utf8" })
        .filter((file) => /^licen[cs]e/i.test(file) && statSync(join(dirname(manifest_path), file)).isFile());
      const file = files.find((each) => /mit/i.test(each)) ?? files[0];
      const text = file && readFileSync(join(dirname(manifest_path), file), "utf8");
      return `== ${name} ${version} (${license}) ==\n\n${license === "Apache-2.0" ? "See LICENSE-APACHE.\n" : (text ?? "")}`;
    });
  return notices.join("\n");
}

const [, program, target, ...ours] = process.argv;
if (program === fileURLToPath(import.meta.url)) console.log(thirdPartyNotices(target, ours));
