import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { collect, latin1, PAGE, SENTENCE, shiftJis, streamOf } from "./support.js";

// The package keeps its memory to itself, so catch it as the module is made.
let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = this.exports.memory;
  }
};
const { check, decode, DecodeStream, detect, repair, text } = await import("unbake");

const bytes = shiftJis(PAGE);
const STRICT = { encoding: "utf-8", errors: "strict" };

/** Nothing here yields to the event loop, so no finalizer can hide a leak. */
async function assertLevel(calls, times) {
  const run = async (count) => {
    for (let i = 0; i < count; i++) await calls[i % calls.length]();
    return memory.buffer.byteLength;
  };
  const settled = await run(times / 10);
  assert.equal(await run(times), settled);
}

test("memory is level over 100,000 calls, failed ones among them", () =>
  assertLevel(
    [
      () => decode(bytes, { content_type: "text/html", only: ["shift_jis", "gbk"] }),
      () => detect(bytes),
      () => text(bytes),
      () => repair("BÃ¼cherei"),
      () => check(SENTENCE),
      () => assert.throws(() => decode(bytes, STRICT)),
      () => assert.throws(() => decode(bytes, { url: "https://example.jp/", policy: "none" })),
    ],
    100_000,
  ));

test("a stream frees its memory however it ends", () => {
  const long = Buffer.alloc(2000, "a");
  const through = (chunks, options) => streamOf(chunks).pipeThrough(new DecodeStream(options));
  return assertLevel(
    [
      () => collect(through([bytes])),
      () => assert.rejects(collect(through([latin1("caf\xE9!")], STRICT))),
      () => new DecodeStream().writable.abort(),
      async () => {
        const reader = through([long, long, long]).getReader();
        await reader.read();
        await reader.cancel();
      },
    ],
    8_000,
  );
});

test("an abandoned stream is freed by the garbage collector", async () => {
  const undecided = Buffer.concat([Buffer.alloc(500, "a"), latin1("\xE9")]);
  const abandon = async () => {
    for (let i = 0; i < 1000; i++) {
      const { readable, writable } = new DecodeStream({ replacement: "?".repeat(10_000) });
      readable.getReader().read();
      await writable.getWriter().write(undecided);
    }
    globalThis.gc();
    await setTimeout(20);
    return memory.buffer.byteLength;
  };
  const first = await abandon();
  for (let round = 0; round < 6; round++) await abandon();
  assert.ok((await abandon()) < 3 * first);
});

test("a big input does not swell WebAssembly's memory", () => {
  const big = Buffer.alloc(30e6, shiftJis(SENTENCE));
  const before = memory.buffer.byteLength;
  assert.equal(decode(big).encoding, "Shift_JIS");
  assert.ok(memory.buffer.byteLength - before < 10e6);
});

test("running out of memory is an UnbakeError, and later calls work", () => {
  const script = `
    import { repair } from "unbake";
    try { repair("a".repeat(40e6)); } catch (error) { console.log(error.name, error.code); }
    console.log(repair("BÃ¼cherei"));`;
  const flags = ["--wasm-max-mem-pages=512", "--input-type=module", "--eval", script];
  const output = execFileSync(process.execPath, flags, { encoding: "utf8" });
  assert.equal(output, "UnbakeError ERR_UNBAKE_INTERNAL\nBücherei\n");
});
