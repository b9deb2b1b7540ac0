// Shows the list of inputs, and the result of one of them.

import { element, holding, part } from "./elements.js";
import { doubts, encodingLabel, outcome, overview, refusal, summary } from "./words.js";

/** @typedef {import("./main.js").Item} Item */
/** @typedef {import("./convert.js").Result} Result */
/** @typedef {import("./unbake/web.js").EncodingInfo} EncodingInfo */

/**
 * @param {Item[]} items
 * @param {Item | null} selected
 * @param {(item: Item) => void} select
 */
export function showList(items, selected, select) {
  const list = part("files");
  while (list.children.length > items.length) list.lastChild?.remove();
  // The rows are kept, so that one does not lose the focus while the others are converted.
  items.forEach((item, index) => {
    const row = list.children[index] ?? list.appendChild(document.createElement("li"));
    const button = row.querySelector("button") ?? row.appendChild(document.createElement("button"));
    const state = item.result ? summary(item.result) : item.failure ? "left out" : "waiting";
    if (button.textContent !== item.name + state) {
      button.replaceChildren(holding("b", item.name), holding("span", state));
    }
    button.ariaCurrent = String(item === selected);
    button.onclick = () => {
      select(item);
    };
  });
  part("many").hidden = items.length < 2;
  part("overview").textContent = overview(items);
  part("overview").hidden = part("overview").textContent === "";
  const ready = items.filter(({ result }) => result).length;
  const saveAll = element("save-all", HTMLButtonElement);
  saveAll.disabled = ready === 0 || items.some(({ isStale }) => isStale);
  saveAll.textContent = `Save ${String(ready)} of ${String(items.length)} in a zip file`;
}

/**
 * @param {Item | null} item
 * @param {EncodingInfo[]} encodings
 */
export function showItem(item, encodings) {
  part("result").hidden = !item?.result && !item?.failure;
  part("details").hidden = !item?.result;
  if (!item) return;
  const { result, failure, job } = item;
  part("name").textContent = job.isPasted ? "Pasted text" : item.name;
  if (failure) part("outcome").textContent = refusal(failure);
  if (!result) return;

  part("outcome").textContent = outcome(
    result,
    job.isPasted,
    job.encoding !== null,
    item.bom ?? false,
  );
  part("warnings").replaceChildren(...doubts(result).map((doubt) => holding("li", doubt)));
  part("offer").hidden = !result.canMend;
  part("example-before").textContent = result.example?.before ?? "";
  part("example-after").textContent = result.example?.after ?? "";
  element("mend", HTMLInputElement).checked = job.mend;
  element("bom", HTMLInputElement).checked = item.bom ?? false;
  part("copy").textContent = "Copy";
  for (const id of ["save", "copy"]) element(id, HTMLButtonElement).disabled = item.isStale;
  showReadings(item, encodings);
  showComparison(result, job.isPasted);
}

/**
 * @param {Item} item
 * @param {EncodingInfo[]} encodings
 */
function showReadings({ job, likely }, encodings) {
  /** @type {(label: string, members: EncodingInfo[]) => HTMLElement} */
  const group = (label, members) => {
    const made = Object.assign(document.createElement("optgroup"), { label });
    made.append(...members.map((member) => new Option(encodingLabel(member), member.name)));
    return made;
  };
  const first = likely.flatMap((name) => encodings.filter((other) => other.name === name));
  const others = encodings.filter((other) => !first.includes(other));
  const reading = element("reading", HTMLSelectElement);
  reading.replaceChildren(group("Likely", first), group("Others", others));
  reading.value = job.encoding ?? likely[0] ?? "";
  part("readings").hidden = job.isPasted;
}

/**
 * @param {Result} result
 * @param {boolean} isPasted
 */
function showComparison({ comparison, believedEncoding, report }, isPasted) {
  const isChanged = [...comparison.before, ...comparison.after].some(({ changed }) => changed);
  part("before-side").hidden = !isChanged;
  part("before-title").textContent = isPasted ? "Before" : `Before, read as ${believedEncoding}`;
  part("after-title").textContent = isChanged ? "After" : "The text";
  part("after").lang = report.language ?? "";
  for (const side of /** @type {const} */ (["before", "after"])) {
    const box = part(side);
    const pieces = comparison[side].map(({ text, changed }) =>
      changed ? holding("mark", text) : text,
    );
    box.replaceChildren(...pieces);
    const top = box.querySelector("mark")?.offsetTop ?? 0;
    box.scrollTop = top > box.clientHeight / 2 ? top - box.clientHeight / 4 : 0;
  }
  part("partial").hidden = !comparison.partial && !comparison.isVisibleText;
}

/**
 * @param {string} message
 * @param {number} [share] How much is done, from 0 to 1, if that is known.
 */
export function showProgress(message, share) {
  if (part("status").textContent !== message) part("status").textContent = message;
  const bar = element("progress", HTMLProgressElement);
  bar.hidden = message === "";
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}
