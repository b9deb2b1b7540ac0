// The entries that take a whole input.

import { wrongType } from "./errors.js";
import { consume, slices, toBytes } from "./memory.js";
import { CHECK_OPTIONS, withSettings } from "./settings.js";
import { reportOf, transcode } from "./transcoding.js";
import type { Assessment, Bytes, CheckOptions, Decoded, Detection, Options } from "./types.js";
import type { Transcoder } from "./wasm/unbake.js";

/** Finds the encoding of `bytes`, and decodes them. */
export function decode(bytes: Bytes, options?: Options): Decoded {
  return decodeUnder([options], toBytes(bytes, "the input"));
}

/**
 * Reads the body of a `fetch` response and decodes it, with the response's Content-Type and URL as
 * hints unless `options` give others. Like `response.text()`, it pays no heed to the status.
 */
export async function fromResponse(
  response: Pick<Response, "arrayBuffer" | "url"> & { headers: Pick<Headers, "get"> },
  options?: Options,
): Promise<Decoded> {
  if (typeof (response as Partial<Response> | null)?.arrayBuffer !== "function") {
    throw wrongType("the response", "a Response", response);
  }
  const hints = { content_type: response.headers.get("content-type"), url: response.url };
  // A body can be read only once, so a wrong option must come to light before that.
  withSettings([options], () => undefined);
  return decodeUnder([hints, options], toBytes(await response.arrayBuffer(), "the body"));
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

/** Decodes a page and gives its visible text, with no markup, scripts or styles. */
export function text(bytes: Bytes, options?: Options): string {
  const input = toBytes(bytes, "the input");
  const transcoder = withSettings([options], (settings) => settings.textTranscoder());
  return consume(transcoder, () => textOf(transcoder, input));
}

/** Undoes the mojibake in a string, such as `Ã©` for `é`, and leaves sound text as it is. */
export function repair(text: string, options?: Options): string {
  if (typeof text !== "string") throw wrongType("the text", "a string", text);
  return withSettings([options], (settings) => settings.repairText(text));
}

/** Judges whether a page or a text is readable. Bytes must be UTF-8 to pass. */
export function check(page: string | Bytes, options?: CheckOptions): Assessment {
  const input =
    typeof page === "string"
      ? new TextEncoder().encode(page)
      : toBytes(page, "a page that is not a string");
  const gate = withSettings([options], (settings) => settings.gate(), CHECK_OPTIONS);
  return consume(gate, () => {
    for (const [slice] of slices(input)) gate.push(slice);
    return JSON.parse(gate.finish()) as Assessment;
  });
}

function decodeUnder(layers: readonly (Options | undefined)[], input: Uint8Array): Decoded {
  const transcoder = withSettings(layers, (settings) => settings.transcoder());
  return consume(transcoder, () => {
    const text = textOf(transcoder, input);
    return { ...reportOf(transcoder), text };
  });
}

function textOf(transcoder: Transcoder, input: Uint8Array): string {
  return [...transcode(transcoder, input, true)].join("");
}
