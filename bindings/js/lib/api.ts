// The public surface. `node.ts` and `web.ts` add only the loading of the WebAssembly.

export { UnbakeError } from "./errors.js";
export { DecodeStream } from "./stream.js";
export type * from "./types.js";
export { check, decode, detect, fromResponse, repair, text } from "./whole.js";
