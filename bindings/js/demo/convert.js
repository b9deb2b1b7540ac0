// What the page makes of an input, apart from how it is shown. It runs in the worker.

import { compare } from "./compare.js";
import {
  check,
  DecodeStream,
  fromResponse,
  text as visibleText,
  UnbakeError,
} from "./unbake/web.js";

/** How many bytes are mended between two reports of progress. */
const STEP = 64 * 1024;

/**
 * @typedef {object} Job
 * @property {Blob} input
 * @property {boolean} isPasted
 * @property {string | null} encoding The one that the user picked, if any.
 * @property {boolean} mend
 */

/** @typedef {Awaited<ReturnType<typeof convert>>} Result */
/** @typedef {(step: string, share?: number) => void} Progress */

/**
 * @param {Job} job
 * @param {Progress} progress
 */
export async function convert({ input, isPasted, encoding, mend }, progress) {
  progress("Converting");
  const content_type = input.type;
  const known = isPasted ? /** @type {const} */ ({ encoding: "utf-8", declaration: "keep" }) : null;
  const { text: converted, ...report } = await read(input, known ?? { encoding });

  progress("Checking");
  const flaws = flawsOf(converted, content_type);
  const mended = flaws === "none" ? converted : await repaired(converted, content_type, progress);
  const canMend = mended !== converted;
  const isMended = mend && canMend;
  const text = isMended ? mended : converted;

  progress("Comparing");
  const before = isPasted ? { text: converted, encoding: "UTF-8" } : await asBelieved(input);
  const bytes = new Uint8Array(await input.arrayBuffer());
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return {
    text,
    report,
    canMend,
    isMended,
    /** Those of the text that is saved. */
    flaws: isMended ? flawsOf(mended, content_type) : flaws,
    example: canMend ? firstChange(converted, mended) : null,
    isPacked: bytes[0] === 0x1f && bytes[1] === 0x8b,
    isUnchanged: areEqual(bytes.subarray(hasBom ? 3 : 0), new TextEncoder().encode(text)),
    believedEncoding: before.encoding,
    comparison: preview(before.text, text, content_type),
  };
}

/**
 * A file is read as a reply is, so that what is not text is refused by its name.
 *
 * @param {Blob} input
 * @param {import("./unbake/web.js").Options} options
 */
function read(input, options) {
  return fromResponse(new Response(input), options);
}

/**
 * How a program that asks no questions reads the input: as it is labelled, or else as UTF-8.
 *
 * @param {Blob} input
 */
async function asBelieved(input) {
  const labelled = await read(input, { policy: "declared", recode_anyway: true });
  const isGuess = labelled.source === "guess" && !labelled.encoding.startsWith("UTF-");
  return isGuess ? read(input, { encoding: "utf-8", recode_anyway: true }) : labelled;
}

/**
 * @param {string} text
 * @param {string} content_type
 * @returns {"none" | "few" | "many"}
 */
function flawsOf(text, content_type) {
  const { verdict, findings } = check(text, { content_type });
  if (verdict === "garbled") return "many";
  return findings.some(({ kind }) => kind !== "stale-label") ? "few" : "none";
}

/**
 * @param {string} text
 * @param {string} content_type
 * @param {Progress} progress
 */
async function repaired(text, content_type, progress) {
  const bytes = new TextEncoder().encode(text);
  let position = 0;
  /** @type {ReadableStream<Uint8Array>} */
  const source = new ReadableStream({
    pull(controller) {
      progress("Looking for garbled places", position / bytes.length);
      controller.enqueue(bytes.subarray(position, (position += STEP)));
      if (position >= bytes.length) controller.close();
    },
  });
  /** @type {string[]} */
  const parts = [];
  const options = /** @type {const} */ ({ encoding: "utf-8", declaration: "keep", repair: true });
  try {
    await source
      .pipeThrough(new DecodeStream({ content_type, ...options }))
      .pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
  } catch (error) {
    // Mending would break the file, so it is not on offer.
    if (error instanceof UnbakeError && error.code === "ERR_UNBAKE_REFUSED") return text;
    throw error;
  }
  return parts.join("");
}

/**
 * Compares what a reader sees of a page, unless the letters beyond ASCII are all in its markup.
 *
 * @param {string} before
 * @param {string} after
 * @param {string} content_type
 */
function preview(before, after, content_type) {
  const [old, shown] = [
    visibleText(before, { content_type }),
    visibleText(after, { content_type }),
  ];
  const isTelling = /[^\0-\x7F]/.test(after) ? /[^\0-\x7F]/.test(shown) : shown.trim() !== "";
  const isVisibleText = isTelling && shown.trimEnd() !== after.trimEnd();
  return { ...(isVisibleText ? compare(old, shown) : compare(before, after)), isVisibleText };
}

/**
 * The first word that differs, as it is in each text.
 *
 * @param {string} before
 * @param {string} after
 */
function firstChange(before, after) {
  let at = 0;
  while (at < before.length && before[at] === after[at]) at++;
  const start = /\p{L}*$/u.exec(before.slice(Math.max(at - 12, 0), at))?.[0] ?? "";
  /** @param {string} text */
  const word = (text) => start + (/^.[^\t\n\r "',.;<>]{0,15}/su.exec(text.slice(at))?.[0] ?? "");
  return { before: word(before), after: word(after) };
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function areEqual(one, other) {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}
