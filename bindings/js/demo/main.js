// Wires the page. The user's text reaches it only through `textContent` and text nodes.

import { compare } from "./compare.js";
import { mend } from "./mend.js";

/** @typedef {import("./mend.js").Input} Input */

/**
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 * @returns {Type}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
const part = (id) => element(id, HTMLElement);

const filePicker = element("file", HTMLInputElement);
const pasted = element("pasted", HTMLTextAreaElement);
const reading = element("reading", HTMLSelectElement);
const bom = element("bom", HTMLInputElement);

/** @type {{ input: Input, text: string } | null} */
let shown = null;

/** Counts the inputs, so that a slow file cannot displace one that came after it. */
let turn = 0;

/** @param {string} message */
function clear(message) {
  shown = null;
  part("result").hidden = true;
  part("status").textContent = message;
}

/**
 * @param {Input} input
 * @param {string | null} chosen
 */
function show(input, chosen = null) {
  const { before, after, warnings } = mend(input, chosen);
  shown = { input, text: after.text };

  part("name").textContent = input.fileName ?? "Pasted text";
  part("encoding").textContent = [after, ...after.mixed]
    .map(({ encoding }) => encoding)
    .join(" + ");
  part("confidence").textContent = chosen ? "Your choice" : percent(after.confidence);
  part("repairs").textContent = after.repairs.toLocaleString("en");
  part("repaired").hidden = after.repairs === 0;
  part("warnings").replaceChildren(...warnings.map((warning) => holding("li", warning)));
  if (!chosen) {
    const readings = [after, ...after.alternatives].map(({ encoding }) => encoding);
    reading.replaceChildren(...readings.map((name, rank) => new Option(name, rank ? name : "")));
    part("rivals").hidden = readings.length === 1;
  }

  const comparison = compare(before.text, after.text);
  part("before-title").textContent = input.fileName
    ? `Before, read as ${before.encoding}`
    : "Before";
  part("before").replaceChildren(...comparison.before.map(marked));
  part("after").replaceChildren(...comparison.after.map(marked));
  part("after").lang = after.language ?? "";
  part("partial").hidden = !comparison.partial;

  const outcome =
    before.text === after.text ? "Nothing was changed." : "Changed places are marked.";
  part("status").textContent = `Read as ${after.encoding}. ${outcome}`;
  if (warnings.length > 0) part("status").append(" Mind the warning below.");
  part("result").hidden = false;
  return after;
}

/** @param {number} confidence */
function percent(confidence) {
  // Rounded down, so that a doubt never shows as 100%.
  return `${String(Math.floor(confidence * 100 + 1e-9))}%`;
}

/**
 * @param {string} tag
 * @param {string} text
 */
function holding(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {import("./compare.js").Piece} piece */
function marked({ text, changed }) {
  return changed ? holding("mark", text) : text;
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  const mine = ++turn;
  pasted.value = "";
  clear("Reading…");
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (mine !== turn) return;
    if (bytes.length === 0) clear(`${file.name} is empty.`);
    else bom.checked = show({ bytes, fileName: file.name, mediaType: file.type }).source === "bom";
  } catch (error) {
    if (mine === turn) clear(`${file.name} could not be read. ${String(error)}`);
  }
}

function save() {
  if (!shown) return;
  // A name of its own, so that the browser does not offer to replace the original.
  const name = (shown.input.fileName ?? "mended.txt").replace(/(\.[^.]*)?$/, ".utf8$1");
  const parts = [bom.checked ? "\uFEFF" : "", shown.text];
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

filePicker.addEventListener("change", () => void open(filePicker.files?.[0]));

pasted.addEventListener("input", () => {
  turn++;
  filePicker.value = "";
  if (pasted.value === "") clear("");
  else show({ bytes: new TextEncoder().encode(pasted.value), fileName: null, mediaType: "" });
});

reading.addEventListener("change", () => {
  if (shown) show(shown.input, reading.value || null);
});

part("save").addEventListener("click", save);

// A file may be dropped anywhere, since a near miss would make the browser leave the page for it.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    filePicker.value = "";
    void open(event.dataTransfer.files[0]);
  });
}

element("inputs", HTMLFieldSetElement).disabled = false;
clear("");
