// The entry for browsers.
//
// The module comes as a string of code, since bundlers and dev servers move code away from its files.

import packed from "./wasm/packed.js";
import init from "./wasm/unbake.js";

const characters = atob(packed);
const bytes = new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
await init({ module_or_path: new Response(unpacked).arrayBuffer() });

export * from "./api.js";
