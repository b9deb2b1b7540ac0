// The entry for Node. It loads without `await`, so that `require` can take it too.

import { readFileSync } from "node:fs";

import { initSync } from "./wasm/unbake.js";

initSync({ module: readFileSync(new URL("./wasm/unbake_bg.wasm", import.meta.url)) });

export * from "./api.js";
