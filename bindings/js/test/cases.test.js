// The same answers as the command and the other bindings.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as unbake from "unbake";

import { collect, PROJECT, streamOf } from "./support.js";

async function decodeByteByByte(bytes, options) {
  const decoder = new unbake.DecodeStream(options);
  const chunks = Array.from(bytes, (byte) => Uint8Array.of(byte));
  const text = await collect(streamOf(chunks).pipeThrough(decoder));
  return { ...decoder.report, text };
}

async function assertAnswer(run, { hex, string, options, expect, error }) {
  const answer = (async () => run(string ?? Buffer.from(hex, "hex"), options))();
  if (error) {
    const code = `ERR_UNBAKE_${error.kind.toUpperCase()}`;
    return assert.rejects(answer, { name: "UnbakeError", code, offset: error.offset });
  }
  const found = await answer;
  if (typeof found === "string") assert.equal(found, expect.text);
  else assert.deepEqual(found, { ...found, ...expect });
}

for (const row of JSON.parse(readFileSync(join(PROJECT, "corpora/cases.json"), "utf8"))) {
  test(row.what, async () => {
    await assertAnswer(unbake[row.call], row);
    if (row.call === "decode") await assertAnswer(decodeByteByByte, row);
  });
}

const { UNBAKE_COMMAND, UNBAKE_PAGES } = process.env;
const skip = !(UNBAKE_COMMAND && UNBAKE_PAGES) && "set UNBAKE_COMMAND and UNBAKE_PAGES";

test("each page in a folder gives the command's text", { skip }, (t) => {
  const paths = readdirSync(UNBAKE_PAGES, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const differing = paths.filter((path) => {
    const input = readFileSync(path);
    const command = (...args) =>
      execFileSync(UNBAKE_COMMAND, [...args, "-q"], {
        input,
        encoding: "utf8",
        maxBuffer: Infinity,
      });
    return unbake.decode(input).text !== command() || unbake.text(input) !== command("text");
  });
  t.diagnostic(`${paths.length} pages`);
  assert.notEqual(paths.length, 0);
  assert.deepEqual(differing, []);
});
