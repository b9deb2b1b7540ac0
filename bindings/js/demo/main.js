// Keeps the list of inputs, hands them to the worker in turn, and wires the controls.

import { element, part } from "./elements.js";
import { saveAll, saveOne } from "./saving.js";
import { showItem, showList, showProgress } from "./view.js";

/**
 * @typedef {object} Item
 * @property {string} name
 * @property {import("./convert.js").Job} job Replaced as a whole, so a result can be told to be old.
 * @property {boolean} isStale Whether the job has yet to be done.
 * @property {string[]} likely The encoding that was found, and then its rivals.
 * @property {boolean | null} bom Whether it is saved with one. `null` until it has been read.
 * @property {import("./convert.js").Result | null} result
 * @property {import("./worker.js").Failure | null} failure
 */

/** Excel, ASP.NET and PowerShell read such a file in the system's code page unless it has a BOM. */
const NEEDS_BOM = /\.([ct]sv|as[achmp]x|master|(cs|vb)html|ps[dm]?1)$/i;

const filePicker = element("file", HTMLInputElement);
const pasted = element("pasted", HTMLTextAreaElement);
const reading = element("reading", HTMLSelectElement);
const mend = element("mend", HTMLInputElement);
const bom = element("bom", HTMLInputElement);
const worker = new Worker("worker.js", { type: "module" });

/** @type {import("./unbake/web.js").EncodingInfo[]} */
let encodings = [];
/** @type {Item[]} */
let items = [];
/** @type {Item | null} */
let selected = null;
/** @type {{ item: Item, job: import("./convert.js").Job } | null} */
let running = null;
/** The item to scroll to once it is shown, since on a phone it lies below the inputs. */
let /** @type {Item | null} */ awaited = null;

/**
 * @param {string} name
 * @param {Blob} input
 * @param {boolean} isPasted Text is pasted in order to be mended, whereas a file is only converted.
 * @returns {Item}
 */
function newItem(name, input, isPasted) {
  const job = { input, isPasted, encoding: null, mend: isPasted };
  return { name, job, isStale: true, likely: [], bom: null, result: null, failure: null };
}

/** @param {Item | null} item */
function select(item) {
  selected = item;
  showItem(item, encodings);
  work();
}

/**
 * @param {Item | null} item
 * @param {Partial<import("./convert.js").Job>} changes
 */
function change(item, changes) {
  if (item) Object.assign(item, { job: { ...item.job, ...changes }, isStale: true });
  select(item);
}

/** Starts the next job, if the worker is free. */
function work() {
  showList(items, selected, select);
  if (running || encodings.length === 0) return;
  const item = [selected, ...items].find((candidate) => candidate?.isStale);
  if (!item) {
    showProgress("");
    return;
  }
  running = { item, job: item.job };
  worker.postMessage(item.job);
}

/**
 * @param {Item} item
 * @param {Item["result"]} result
 * @param {Item["failure"]} failure
 */
function finish(item, result, failure) {
  Object.assign(item, { result, failure, isStale: false });
  if (result && item.job.encoding === null) {
    const { report, isPacked } = result;
    item.likely = [report, ...report.alternatives].map(({ encoding }) => encoding);
    if (isPacked) item.name = item.name.replace(/\.gz$/i, "");
    item.bom ??= NEEDS_BOM.test(item.name) || report.source === "bom";
  }
  if (item !== selected) return;
  showItem(item, encodings);
  if (item !== awaited) return;
  awaited = null;
  // A new text scrolls no further than it must, since the user may be typing.
  part("output").scrollIntoView({ block: item.job.isPasted ? "nearest" : "start" });
}

worker.onmessage = (/** @type {MessageEvent<import("./worker.js").Message>} */ { data }) => {
  if ("encodings" in data) {
    encodings = data.encodings;
    element("inputs", HTMLFieldSetElement).disabled = false;
  } else if ("step" in data) {
    showProgress(`${data.step}: ${running?.item.name ?? ""}`, data.share);
    return;
  } else if (running) {
    const { item, job } = running;
    running = null;
    const [result, failure] = "result" in data ? [data.result, null] : [null, data.failure];
    if (job === item.job) finish(item, result, failure);
  }
  work();
};

worker.onerror = () => {
  part("status").textContent = "The page could not start. Open it in a current browser.";
};

/** @param {FileList | null} files */
function add(files) {
  const added = Array.from(files ?? [], (file) => newItem(file.name, file, false));
  if (!added[0]) return;
  items.push(...added);
  select((awaited = added[0]));
}

/** @param {Item} item */
function outputsOf({ name, result, bom }) {
  return result ? [{ name, text: result.text, bom: bom ?? false }] : [];
}

async function copy() {
  try {
    await navigator.clipboard.writeText(selected?.result?.text ?? "");
    part("copy").textContent = "Copied";
  } catch {
    part("copy").textContent = "The browser refused to copy";
  }
}

filePicker.addEventListener("change", () => {
  add(filePicker.files);
  filePicker.value = "";
});

pasted.addEventListener("input", (event) => {
  const input = new Blob([pasted.value]);
  const item = items.find(({ job }) => job.isPasted) ?? newItem("mended.txt", input, true);
  items = items.filter((other) => other !== item);
  if (pasted.value === "") {
    select(items[0] ?? null);
    return;
  }
  items.push(item);
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") awaited = item;
  change(item, { input });
});

reading.addEventListener("change", () => {
  change(selected, { encoding: reading.value === selected?.likely[0] ? null : reading.value });
});

mend.addEventListener("change", () => {
  change(selected, { mend: mend.checked });
});

bom.addEventListener("change", () => {
  if (selected) selected.bom = bom.checked;
  showItem(selected, encodings);
});

part("save").addEventListener("click", () => {
  if (selected) outputsOf(selected).forEach(saveOne);
});

part("save-all").addEventListener("click", () => void saveAll(items.flatMap(outputsOf)));

part("copy").addEventListener("click", () => void copy());

part("clear").addEventListener("click", () => {
  items = [];
  pasted.value = "";
  select(null);
});

// A file may be dropped anywhere, since a near miss would make the browser leave the page for it.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") add(event.dataTransfer.files);
  });
}
