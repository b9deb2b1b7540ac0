// The entry for Cloudflare Workers, which compile no WebAssembly but what they import as a file.

import { initSync } from "./wasm/unbake.js";
// @ts-expect-error There the default export is the compiled module.
import compiled from "./wasm/unbake_bg.wasm";

initSync({ module: compiled as WebAssembly.Module });

export * from "./api.js";
