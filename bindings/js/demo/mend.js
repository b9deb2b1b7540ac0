// What the demo makes of an input, apart from how it is shown.

import { check, decode, detect } from "./unbake/web.js";

const WEAK_GUESS = 0.9;

/**
 * @typedef {object} Input
 * @property {Uint8Array} bytes
 * @property {string | null} fileName `null` for pasted text.
 * @property {string} mediaType
 */

/**
 * @param {Input} input
 * @param {string | null} chosen The encoding that the user picked, if any.
 */
export function mend({ bytes, fileName, mediaType }, chosen) {
  const known = fileName === null ? "utf-8" : null;
  const hints = { content_type: mediaType, encoding: known ?? chosen };
  const before = decode(bytes, { encoding: known ?? believedEncoding(bytes, mediaType) });
  const after = decode(bytes, { ...hints, repair: true, declaration: "rewrite" });
  return { before, after, warnings: warnings(after, mediaType) };
}

/**
 * How a program that asks no questions reads the input: as it is labelled, or else as UTF-8.
 *
 * @param {Uint8Array} bytes
 * @param {string} mediaType
 */
function believedEncoding(bytes, mediaType) {
  const { encoding, source } = detect(bytes, { content_type: mediaType, policy: "declared" });
  return source === "guess" ? "utf-8" : encoding;
}

/**
 * @param {import("./unbake/web.js").Decoded} after
 * @param {string} mediaType
 */
function warnings({ text, confidence, replaced }, mediaType) {
  const found = [];
  if (confidence < WEAK_GUESS) {
    found.push("This is a weak guess. Read the text before you rely on it.");
  }
  if (replaced > 0) {
    const places = replaced === 1 ? "1 place" : `${replaced.toLocaleString("en")} places`;
    found.push(
      `The file could not be read in ${places}, which “�” now stands for. Keep the original.`,
    );
  }
  const { verdict, findings } = check(text, { content_type: mediaType });
  if (verdict === "garbled") {
    found.push(
      "The text is still garbled. Either characters were lost before it reached you, or this is " +
        "not a plain text file, as a Word, Excel or PDF document is not.",
    );
  } else if (findings.length > 0 && replaced === 0) {
    found.push("A few places still look garbled, and could not be mended.");
  }
  return found;
}
