// The public surface. `node.ts`, `web.ts` and `workerd.ts` add only the loading of the WebAssembly.

export { UnbakeError } from "./errors.js";
export { fromResponse } from "./response.js";
export { DecodeStream } from "./stream.js";
export type * from "./types.js";
export { check, decode, detect, encodings, repair, repairAll, text } from "./whole.js";
