// Runs each example in the docs. A comment after `console.log(…);` is the line that it prints.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { PROJECT, serveLie } from "./support.js";

const page = readFileSync(join(PROJECT, "docs/javascript.md"), "utf8");
const examples = Array.from(page.matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);
assert.notEqual(examples.length, 0);

for (const [index, example] of examples.entries()) {
  test(`example ${index + 1} prints what it says`, async (t) => {
    const code = example.replaceAll("https://example.jp/", await serveLie(t));
    assert.doesNotMatch(
      code,
      /:\/\/(?!127\.0\.0\.1:)/,
      "an example may call only the test's server",
    );
    const expected = Array.from(
      code.matchAll(/console\.log\(.*\); \/\/ (.*\n)/g),
      ([, line]) => line,
    );
    const flags = ["--input-type=module", "--eval", code];
    const { stdout } = await promisify(execFile)(process.execPath, flags);
    assert.equal(stdout, expected.join(""));
  });
}
