// With the real fetch, cheerio, jsdom and parse5.

import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import * as cheerio from "cheerio";
import { JSDOM } from "jsdom";
import { SAXParser } from "parse5-sax-parser";
import { decode, DecodeStream, fromResponse } from "unbake";

import { latin1, PAGE, SENTENCE, serve, serveLie, shiftJis, TITLE } from "./support.js";

test("a header that lies garbles fetch and the parsers, but not with unbake before them", async (t) => {
  const url = await serveLie(t);
  assert.notEqual(await (await fetch(url)).text(), PAGE);
  assert.notEqual((await cheerio.fromURL(url))("title").text(), TITLE);
  assert.notEqual((await JSDOM.fromURL(url)).window.document.title, TITLE);

  const { text, encoding, declarations } = await fromResponse(await fetch(url));
  assert.equal(encoding, "Shift_JIS");
  assert.deepEqual(declarations, [
    { source: "header", label: "iso-8859-1", offset: null, length: null, overruled: true },
  ]);
  assert.equal(cheerio.load(text)("title").text(), TITLE);
  assert.equal(new JSDOM(text).window.document.title, TITLE);
});

test("a gzipped error page with no header, under a meta that lies, is read too", async (t) => {
  const page = `<meta charset=utf-8>${PAGE}`;
  const url = await serve(t, (_, response) => {
    response.writeHead(404, { "Content-Encoding": "gzip" }).end(gzipSync(shiftJis(page)));
  });
  assert.equal((await fromResponse(await fetch(url))).text, page);
});

test("a response's URL is a hint, and options override its hints", async () => {
  const bytes = latin1("\xCB\xDC");
  const at = (url) => Object.defineProperty(new Response(bytes), "url", { value: url });
  const [japanese, russian] = ["https://example.jp/", "https://example.ru/"];
  assert.notDeepEqual(decode(bytes, { url: japanese }), decode(bytes, { url: russian }));
  assert.deepEqual(await fromResponse(at(japanese)), decode(bytes, { url: japanese }));
  assert.deepEqual(
    await fromResponse(at(japanese), { url: russian }),
    decode(bytes, { url: russian }),
  );
});

test("a wrong argument rejects, and leaves the body unread", async () => {
  const response = new Response("text");
  await assert.rejects(fromResponse(response, { encoding: "klingon" }), RangeError);
  assert.equal(response.bodyUsed, false);
  await assert.rejects(fromResponse(Promise.resolve(response)), /must be a Response.*not Promise/);
  await assert.rejects(fromResponse(null), TypeError);
});

test("a body that is cut short is an error, and not a short page", async (t) => {
  const url = await serve(t, (_, response) => {
    response
      .writeHead(200, { "Content-Length": 9999 })
      .write(shiftJis(PAGE), () => response.destroy());
  });
  await assert.rejects(async () => fromResponse(await fetch(url)), TypeError);
});

test("a page of 200 MB streams from a server into parse5", async (t) => {
  const paragraph = SENTENCE.repeat(20);
  const block = shiftJis(`<p>${paragraph}</p>`.repeat(1000));
  const blocks = Math.ceil(200e6 / block.length);
  const url = await serve(t, (_, response) => {
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    Readable.from(Array(blocks).fill(block)).pipe(response);
  });

  const parser = new SAXParser();
  let [current, whole, peak] = ["", 0, 0];
  parser.on("text", ({ text }) => (current += text));
  parser.on("endTag", () => {
    if (current === paragraph && ++whole % 20_000 === 0) {
      globalThis.gc();
      const { heapUsed, external } = process.memoryUsage();
      peak = Math.max(peak, heapUsed + external);
    }
    current = "";
  });
  const response = await fetch(url);
  const decoder = new DecodeStream({ content_type: response.headers.get("content-type") });
  await pipeline(response.body.pipeThrough(decoder), parser.resume());

  assert.equal(whole, blocks * 1000);
  assert.equal(decoder.report.encoding, "Shift_JIS");
  t.diagnostic(`at most ${Math.round(peak / 1e6)} MB were live`);
  assert.ok(peak < 150e6, "the page was held in memory");
});
