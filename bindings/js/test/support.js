import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout. `.ci/js` names it, since it runs these tests from elsewhere. */
export const PROJECT =
  process.env.UNBAKE_PROJECT ?? fileURLToPath(new URL("../../..", import.meta.url));

export const TITLE = "図書館のお知らせ";
export const SENTENCE = "図書館は来週の月曜日から、蔵書点検のため休館します。";
export const PAGE = `<title>${TITLE}</title><p>${SENTENCE}<a href="/休館日">休館日</a>`;

const SHIFT_JIS = new Map();
const decoder = new TextDecoder("shift_jis");
for (let pair = 0x8140; pair < 0x9ffd; pair++) {
  const bytes = [pair >> 8, pair & 0xff];
  SHIFT_JIS.set(decoder.decode(Uint8Array.from(bytes)), bytes);
}

/** Encodes by Node's own table, which owes nothing to ours. */
export function shiftJis(text) {
  return Buffer.from(
    [...text].flatMap((char) => (char < "\x80" ? char.charCodeAt(0) : SHIFT_JIS.get(char))),
  );
}

export function latin1(text) {
  return Buffer.from(text, "latin1");
}

export function streamOf(chunks) {
  const rest = chunks[Symbol.iterator]();
  return new ReadableStream({
    pull(controller) {
      const { done, value } = rest.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
}

export async function collect(stream, into = []) {
  for await (const text of stream) into.push(text);
  return into.join("");
}

/** Serves on loopback until the test ends, and gives the URL. */
export async function serve(test, respond) {
  const server = createServer(respond).listen(0, "127.0.0.1");
  await once(server, "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Serves `PAGE` in Shift_JIS, under a header that says otherwise. */
export function serveLie(test) {
  return serve(test, (_, response) => {
    response.setHeader("Content-Type", "text/html; charset=iso-8859-1").end(shiftJis(PAGE));
  });
}

export async function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("put chromium on the PATH, or its path in CHROMIUM");
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
