// The entries that take a whole input.

import { typeName, wrongType } from "./errors.js";
import { consume, guarded, slices, toBytes } from "./memory.js";
import { CHECK_OPTIONS, withSettings } from "./settings.js";
import { reportOf, transcode } from "./transcoding.js";
import type {
  Assessment,
  Bytes,
  CheckOptions,
  Decoded,
  Detection,
  EncodingInfo,
  Options,
} from "./types.js";
import { encodings as encodingsAsJson, type Transcoder } from "./wasm/unbake.js";

/** Finds the encoding of `bytes`, and decodes them. */
export function decode(bytes: Bytes, options?: Options): Decoded {
  const input = toBytes(bytes, "the input");
  const transcoder = withSettings([options], (settings) => settings.transcoder());
  return consume(transcoder, () => {
    const text = textOf(transcoder, input);
    return { ...reportOf(transcoder), text };
  });
}

/** Finds the encoding of `bytes`, without decoding them. */
export function detect(bytes: Bytes, options?: Options): Detection {
  const input = toBytes(bytes, "the input");
  const detector = withSettings([options], (settings) => settings.detector());
  return consume(detector, () => {
    for (const [slice, isLast] of slices(input)) detector.feed(slice, isLast);
    return JSON.parse(detector.detection()) as Detection;
  });
}

/** Gives a page's visible text, with no markup, scripts or styles. Bytes are decoded first. */
export function text(page: string | Bytes, options?: Options): string {
  const input = utf8OrBytes(page);
  const layers = typeof page === "string" ? [options, { encoding: "utf-8" }] : [options];
  const transcoder = withSettings(layers, (settings) => settings.textTranscoder());
  return consume(transcoder, () => textOf(transcoder, input));
}

/** Undoes the mojibake in a string, such as `Ã©` for `é`, and leaves sound text as it is. */
export function repair(text: string, options?: Options): string {
  if (typeof text !== "string") throw wrongType("the text", "a string", text);
  return withSettings([options], (settings) => settings.repairText(text));
}

/**
 * Undoes the mojibake in a column, whose cells are evidence for each other. Nulls, numbers and
 * dates come back as they are.
 */
export function repairAll<Cell>(
  values: Iterable<Cell>,
  options?: Options,
): (Cell extends string ? string : Cell)[];
export function repairAll(values: Iterable<unknown>, options?: Options): unknown[] {
  if (typeof values !== "object" || !(Symbol.iterator in Object(values))) {
    throw wrongType("the column", "an array or another iterable", values);
  }
  const cells = Array.from(values);
  const nested = cells.find(
    (cell) => typeof cell === "object" && cell && typeName(cell) !== "Date",
  );
  if (nested) throw wrongType("a cell", "a string or null", nested);
  const texts = cells.filter((cell) => typeof cell === "string");
  const mended = withSettings([options], (settings) => settings.repairAll(texts)).values();
  return cells.map((cell) => (typeof cell === "string" ? mended.next().value : cell));
}

/** Judges whether a page or a text is readable. Bytes must be UTF-8 to pass. */
export function check(page: string | Bytes, options?: CheckOptions): Assessment {
  const input = utf8OrBytes(page);
  const gate = withSettings([options], (settings) => settings.gate(), CHECK_OPTIONS);
  return consume(gate, () => {
    for (const [slice] of slices(input)) gate.push(slice);
    return JSON.parse(gate.finish()) as Assessment;
  });
}

/** Every encoding that can be decoded, the common ones first. */
export function encodings(): EncodingInfo[] {
  return JSON.parse(guarded(encodingsAsJson)) as EncodingInfo[];
}

function utf8OrBytes(page: string | Bytes): Uint8Array {
  if (typeof page === "string") return new TextEncoder().encode(page);
  return toBytes(page, "a page that is not a string");
}

function textOf(transcoder: Transcoder, input: Uint8Array): string {
  return [...transcode(transcoder, input, true)].join("");
}
