// The entry for browsers. Bundlers know this use of `new URL`, and copy the file that it names.

import init from "./wasm/unbake.js";

await init({ module_or_path: new URL("./wasm/unbake_bg.wasm", import.meta.url) });

export * from "./api.js";
