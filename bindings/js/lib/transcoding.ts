// What whole inputs and streams share of driving a transcoder.

import { throwFailure } from "./errors.js";
import { guarded, slices } from "./memory.js";
import type { Report } from "./types.js";
import type { Transcoder } from "./wasm/unbake.js";

/** Yields the text that `bytes` release. It throws only after the text before the error. */
export function* transcode(
  transcoder: Transcoder,
  bytes: Uint8Array,
  endsInput: boolean,
): Generator<string> {
  for (const [slice, isLast] of slices(bytes)) {
    const text = guarded(() => transcoder.feed(slice, endsInput && isLast));
    if (text !== "") yield text;
    throwFailure(transcoder.failure());
  }
}

export function reportOf(transcoder: Transcoder): Report {
  return JSON.parse(guarded(() => transcoder.report())) as Report;
}
