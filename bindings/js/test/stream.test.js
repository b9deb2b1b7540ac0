import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { decode, DecodeStream } from "unbake";

import { collect, latin1, PAGE, SENTENCE, shiftJis, streamOf } from "./support.js";

const STRICT = { encoding: "utf-8", errors: "strict" };

test("it gives the text and the report of decode, wherever the input is cut", async () => {
  const bytes = shiftJis(`${PAGE}${SENTENCE.repeat(60)}`);
  for (const size of [1, 7, 1024, 4000]) {
    const count = Math.ceil(bytes.length / size);
    const chunks = Array.from({ length: count }, (_, i) =>
      bytes.subarray(i * size, (i + 1) * size),
    );
    const decoder = new DecodeStream();
    const pieces = [];
    const text = await collect(streamOf(chunks).pipeThrough(decoder), pieces);
    assert.deepEqual({ ...decoder.report, text }, decode(bytes));
    assert.ok(!pieces.includes(""));
  }
});

test("text flows before the input ends, and a chunk's buffer may be used again", async () => {
  const { readable, writable } = new DecodeStream();
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const buffer = Buffer.alloc(2000, "a");
  const first = reader.read();
  await writer.write(buffer);
  buffer.fill("b");
  assert.match((await first).value, /^a{1024,}$/);
});

test("a reader that waits holds the source back", async () => {
  let pulled = 0;
  const endless = new ReadableStream({
    pull(controller) {
      pulled++;
      controller.enqueue(Buffer.alloc(2000, "a"));
    },
  });
  const reader = endless.pipeThrough(new DecodeStream()).getReader();
  await reader.read();
  await setImmediate();
  assert.ok(pulled < 5, `${pulled} chunks were pulled`);
  await reader.cancel();
});

test("under strict, the text before the bad bytes comes first, however late it is read", async () => {
  for (const start of ["caf", "a".repeat(600_000)]) {
    const stream = streamOf([latin1(`${start}\xE9!`)]).pipeThrough(new DecodeStream(STRICT));
    await setImmediate();
    const pieces = [];
    await assert.rejects(collect(stream, pieces), { name: "UnbakeError", offset: start.length });
    assert.ok(pieces.join("") === start);
  }
});

test("the writable side rejects after a strict error, and the text before it is kept", async () => {
  for (const [chunk, failing] of [
    [`${"a".repeat(2000)}\xE9!`, "write"],
    ["caf\xE9", "close"],
  ]) {
    const { readable, writable } = new DecodeStream(STRICT);
    const [reader, writer] = [readable.getReader(), writable.getWriter()];
    const first = reader.read();
    const written = writer.write(latin1(chunk));
    const malformed = { code: "ERR_UNBAKE_MALFORMED" };
    await assert.rejects(failing === "write" ? written : writer.close(), malformed);
    await assert.rejects(writer.closed, malformed);
    assert.equal((await first).value, chunk.split("\xE9")[0]);
    await assert.rejects(reader.read(), malformed);
  }
});

test("under line_buffered a line comes as soon as it ends", async () => {
  const { readable, writable } = new DecodeStream({ line_buffered: true });
  const first = readable.getReader().read();
  await writable.getWriter().write(shiftJis(`${SENTENCE}\n`));
  assert.equal((await first).value, `${SENTENCE}\n`);
});

test("an error or a cancellation reaches the source", async () => {
  const watched = (chunk) => {
    let cancel;
    const reason = new Promise((resolve) => (cancel = resolve));
    const source = new ReadableStream({ pull: (controller) => controller.enqueue(chunk), cancel });
    return { reason, stream: source.pipeThrough(new DecodeStream(STRICT)) };
  };
  const failing = watched(Buffer.alloc(2000, 0xff));
  await assert.rejects(collect(failing.stream), { offset: 0 });
  assert.equal((await failing.reason).code, "ERR_UNBAKE_MALFORMED");

  const cancelled = watched(Buffer.alloc(2000, "a"));
  await cancelled.stream.cancel("enough");
  assert.equal(await cancelled.reason, "enough");
});

test("the source's own error comes through", async () => {
  const failure = new Error("connection lost");
  const source = new ReadableStream({ pull: (controller) => controller.error(failure) });
  await assert.rejects(
    collect(source.pipeThrough(new DecodeStream())),
    (error) => error === failure,
  );
});

test("a chunk that is not bytes fails the stream", async () => {
  const stream = streamOf(["text"]).pipeThrough(new DecodeStream());
  await assert.rejects(collect(stream), { name: "TypeError", code: "ERR_INVALID_ARG_TYPE" });
});

test("it is a step in a pipeline of Node's streams", async () => {
  assert.equal(
    await pipeline(Readable.from([shiftJis(PAGE)]), new DecodeStream(), (texts) => collect(texts)),
    PAGE,
  );
});
