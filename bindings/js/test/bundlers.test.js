// The package where a tool moves its code, with no set-up.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import * as esbuild from "esbuild";
import * as vite from "vite";

import { launchChromium } from "./support.js";

const run = promisify(execFile);
const IMPORT = `import { decode } from "unbake";`;
const CALL = `decode(Uint8Array.of(0xcf, 0xf0, 0xe8, 0xe2, 0xe5, 0xf2, 32, 0xec, 0xe8, 0xf0)).text`;
const TEXT = "Привет мир";

/** Within the user's project if it is to find the package, and else far from it. */
function folderIn(t, parent) {
  const folder = mkdtempSync(join(resolve(parent), "bundled-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

const source = (contents) => ({ stdin: { contents, resolveDir: process.cwd() }, bundle: true });

for (const [format, name] of Object.entries({ esm: "app.mjs", cjs: "app.cjs" })) {
  test(`esbuild bundles it for Node, as ${format}`, async (t) => {
    const outfile = join(folderIn(t, tmpdir()), name);
    const app = source(`${IMPORT} console.log(${CALL});`);
    const { warnings } = await esbuild.build({ ...app, platform: "node", format, outfile });
    assert.deepEqual(warnings, []);
    assert.equal((await run(process.execPath, [outfile])).stdout, `${TEXT}\n`);
  });
}

test("Vite serves it in development, and builds it", async (t) => {
  const root = folderIn(t, ".");
  const script = `<script type="module">${IMPORT} document.body.append(${CALL});</script>`;
  writeFileSync(join(root, "index.html"), `<!doctype html><body>${script}`);
  const browser = await launchChromium();
  const loopback = { host: "127.0.0.1", port: 0 };
  const config = { root, configFile: false, logLevel: "error", cacheDir: join(root, ".vite") };
  await vite.build(config);
  const servers = [
    await (await vite.createServer({ ...config, server: loopback })).listen(),
    await vite.preview({ ...config, preview: loopback }),
  ];
  try {
    for (const server of servers) {
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls.local[0]);
      await page.getByText(TEXT).waitFor({ timeout: 120_000 });
    }
  } finally {
    await Promise.all([browser, ...servers].map((it) => it.close()));
  }
});

test("it runs in workerd, bundled as Wrangler bundles it", async (t) => {
  const folder = folderIn(t, tmpdir());
  const { metafile } = await esbuild.build({
    ...source(`import { fromResponse } from "unbake"; ${IMPORT}
      export default { async test() {
        console.log((await fromResponse(new Response(${CALL}))).text);
      } };`),
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    loader: { ".wasm": "copy" },
    outfile: join(folder, "worker.js"),
    metafile: true,
  });
  const wasm = basename(Object.keys(metafile.outputs).find((path) => path.endsWith(".wasm")));
  writeFileSync(
    join(folder, "config.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      modules = [(name = "worker.js", esModule = embed "worker.js"), (name = "${wasm}", wasm = embed "${wasm}")],
      compatibilityDate = "2025-01-01",
    ))]);`,
  );
  const { default: workerd } = createRequire(import.meta.url)("workerd");
  const { stdout, stderr } = await run(workerd, ["test", "config.capnp"], { cwd: folder });
  assert.ok((stdout + stderr).includes(TEXT), stdout + stderr);
});
