// How the demo marks the places that were mended.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { PROJECT } from "./support.js";

const { compare } = await import(pathToFileURL(join(PROJECT, "bindings/js/demo/compare.js")).href);

test("a change that is longer than the excerpt is still shown", () => {
  const { after, partial } = compare(`<p>${"Ã©".repeat(15_000)}`, `<p>${"é".repeat(15_000)}`);
  assert.deepEqual(after.at(-1), { text: "é".repeat(15_000), changed: true });
  assert.ok(partial);
});
