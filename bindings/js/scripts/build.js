// Builds the package into `dist`, and gives the demo its own copy.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";

/** The files that the package takes from the project, each with its name there. */
const BORROWED = {
  "README.md": "docs/javascript.md",
  "NOTICE.md": "NOTICE.md",
  "LICENSE-MIT": "LICENSE-MIT",
  "LICENSE-APACHE": "LICENSE-APACHE",
};

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  // `npm pack` answers on stdout, so nothing else may write there.
  execFileSync(program, args, { stdio: ["ignore", process.stderr, process.stderr] });
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const targetFolder = process.env.CARGO_TARGET_DIR ?? "target";
const wasm = join(targetFolder, TARGET, "release", "unbake_js.wasm");

for (const folder of ["dist", "lib/wasm", "demo/unbake", "demo/client-zip"]) {
  rmSync(folder, { recursive: true, force: true });
}
run("cargo", "build", "--release", "--target", TARGET, "--target-dir", targetFolder);
run("cargo", "run", "--package", "unbake-bindgen", "--target-dir", targetFolder, wasm, "lib/wasm");
const packed = gzipSync(readFileSync("lib/wasm/unbake_bg.wasm"), { level: 9 }).toString("base64");
writeFileSync("lib/wasm/packed.js", `export default "${packed}";\n`);
writeFileSync("lib/wasm/packed.d.ts", "declare const packed: string;\nexport default packed;\n");
run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "lib");
cpSync("lib/wasm", "dist/wasm", { recursive: true });

cpSync("dist", "demo/unbake", { recursive: true, filter: (path) => !path.endsWith(".wasm") });
for (const name of ["index.js", "index.d.ts", "LICENSE.txt"]) {
  cpSync(join("node_modules/client-zip", name), join("demo/client-zip", name));
}
for (const [name, source] of Object.entries(BORROWED)) {
  cpSync(join("../..", source), name);
  cpSync(name, join("demo/unbake", name));
}
