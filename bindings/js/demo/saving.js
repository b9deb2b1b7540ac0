// Hands texts to the browser as downloads.

import { downloadZip } from "./client-zip/index.js";

/** @typedef {{ name: string, text: string, bom: boolean }} Output */

/** @param {Output} output */
export function saveOne(output) {
  download(output.name, bytesOf(output));
}

/**
 * As one zip archive, since browsers stop a page that starts many downloads.
 *
 * @param {Output[]} outputs
 */
export async function saveAll(outputs) {
  /** @type {Set<string>} */
  const taken = new Set();
  const entries = outputs.map((output) => {
    let { name } = output;
    for (let count = 2; taken.has(name.toLowerCase()); count++) {
      name = output.name.replace(/(\.[^.]*)?$/, ` (${String(count)})$1`);
    }
    taken.add(name.toLowerCase());
    return { name, input: bytesOf(output) };
  });
  download("utf-8.zip", await downloadZip(entries).blob());
}

/** @param {Output} output */
function bytesOf({ text, bom }) {
  return new Blob([bom ? "\uFEFF" : "", text], { type: "application/octet-stream" });
}

/**
 * @param {string} name
 * @param {Blob} content
 */
function download(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
