// The entry for Node. It loads without `await`, so that `require` can take it too.
//
// The module comes as a string of code, since bundlers leave a file behind.

import { gunzipSync } from "node:zlib";

import packed from "./wasm/packed.js";
import { initSync } from "./wasm/unbake.js";

initSync({ module: gunzipSync(Buffer.from(packed, "base64")) });

export * from "./api.js";
