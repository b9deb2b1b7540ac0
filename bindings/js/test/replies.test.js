// `fromResponse` with the real fetch, axios and got.

import assert from "node:assert/strict";
import { test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";

import axios from "axios";
import got from "got";
import { fromResponse } from "unbake";

import { latin1, PAGE, serve, serveLie, shiftJis } from "./support.js";

const CLIENTS = {
  fetch,
  axios: (url) => axios.get(url, { responseType: "arraybuffer", proxy: false }),
  got: (url) => got(url, { retry: { limit: 0 } }),
};
const bytes = shiftJis(PAGE);

for (const [name, get] of Object.entries(CLIENTS)) {
  const fetched = async (t, body, headers = {}, status = 200) => {
    const fields = { "Content-Type": "text/html", "Content-Length": body.length, ...headers };
    const url = await serve(t, (_, response) => response.writeHead(status, fields).end(body));
    return fromResponse(await get(url));
  };

  test(`${name}: the header is a claim`, async (t) => {
    const { text, warnings } = await fromResponse(await get(await serveLie(t)));
    assert.deepEqual([text, warnings.map(({ kind }) => kind)], [PAGE, ["overruled"]]);
  });

  test(`${name}: a body is unpacked once, whoever does it`, async (t) => {
    const [gzip, br] = [{ "Content-Encoding": "gzip" }, { "Content-Encoding": "br" }];
    assert.equal((await fetched(t, gzipSync(bytes))).text, PAGE);
    assert.equal((await fetched(t, gzipSync(bytes), gzip)).text, PAGE);
    assert.equal((await fetched(t, brotliCompressSync(bytes), br)).text, PAGE);
    assert.equal((await fetched(t, gzipSync("<p>a"), gzip)).text, "<p>a");
  });

  test(`${name}: what is no whole page is an error`, async (t) => {
    const notText = { name: "UnbakeError", code: "ERR_UNBAKE_WRONG_FORMAT" };
    await assert.rejects(fetched(t, latin1("%PDF-1.7\n")), { ...notText, message: /a PDF/ });
    await assert.rejects(fetched(t, latin1("\x07\0\0\0\xC8\x01\0\0!\0[".repeat(300))), notText);
    const cut = { code: "ERR_UNBAKE_CUT_SHORT" };
    await assert.rejects(fetched(t, gzipSync(bytes).subarray(0, -20)), cut);
    await assert.rejects(fetched(t, bytes, { "Content-Range": "bytes 0-9/999" }, 206), cut);
  });
}

test("a Response that is shorter than it says is cut, but not the reply to HEAD", async (t) => {
  const short = new Response(bytes, { headers: { "Content-Length": "999" } });
  await assert.rejects(fromResponse(short), { code: "ERR_UNBAKE_CUT_SHORT" });
  const url = await serve(t, (_, response) => response.setHeader("Content-Length", 999).end());
  assert.equal((await fromResponse(await fetch(url, { method: "HEAD" }))).text, "");
});

test("a body of many chunks comes whole", async () => {
  const long = gzipSync(Buffer.concat(Array(9000).fill(bytes)));
  assert.ok((await fromResponse(new Response(long))).text === PAGE.repeat(9000));
});

test("the error says what to ask of axios, which has spoilt the bytes by default", async (t) => {
  const response = await axios.get(await serveLie(t), { proxy: false });
  await assert.rejects(fromResponse(response), /responseType: "arraybuffer"/);
});
