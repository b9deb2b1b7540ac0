// What the page says about an input, in plain words.

/** @typedef {import("./convert.js").Result} Result */

const LANGUAGES = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });

/** More would not fit on a line of a menu. */
const MOST_LANGUAGES = 7;

/**
 * What happened, and what saving will do.
 *
 * @param {Result} result
 * @param {boolean} isPasted
 * @param {boolean} isChosen Whether the user picked the encoding.
 * @param {boolean} hasBom Whether it is saved with one.
 */
export function outcome(result, isPasted, isChosen, hasBom) {
  const { report, flaws, isMended, isUnchanged } = result;
  const mending = isMended ? "The garbled places were mended, and are marked." : "";
  const isSound = flaws === "none" && !isMended && doubts(result).length === 0;
  if (isPasted) {
    return (
      mending || (isSound ? "This text is sound. It needs no mending." : "Nothing was changed.")
    );
  }
  if (result.text === "") return "This file is empty.";
  if (isUnchanged) {
    const state = `This file is ${isSound ? "sound, and is " : ""}in UTF-8 already.`;
    if (hasBom && report.source !== "bom") return `${state} Saving adds a byte order mark.`;
    return isSound ? `${state} It needs no change.` : state;
  }
  const names = [report, ...report.mixed].map(({ encoding }) => encoding).join(" and ");
  const isGuess = report.warnings.some(({ kind }) => kind === "weak-guess");
  const verb = isChosen ? "is read as" : isGuess ? "may be in" : "is in";
  const saving = names === "UTF-8" ? savingOfUtf8(result) : "Saving converts it to UTF-8.";
  return [`This file ${verb} ${names}.`, isSound ? "Its text is sound." : "", saving, mending]
    .filter(Boolean)
    .join(" ");
}

/** @param {Result} result */
function savingOfUtf8({ isPacked, isMended, report }) {
  if (isPacked) return "Saving unpacks it.";
  return isMended || report.replaced > 0 ? "" : "Saving makes its label say so.";
}

/**
 * @param {Result} result
 * @returns {string[]}
 */
export function doubts({ report, flaws, canMend, isMended }) {
  const found = [];
  if (report.warnings.some(({ kind }) => kind === "weak-guess" || kind === "window-filled")) {
    found.push("This is a weak guess. If the text looks wrong, choose another encoding below.");
  }
  if (report.replaced > 0) {
    const places =
      report.replaced === 1 ? "1 place" : `${report.replaced.toLocaleString("en")} places`;
    found.push(`It could not be read in ${places}, which “�” now stands for. Keep the original.`);
  }
  if (canMend && !isMended) return found;
  if (flaws === "many") {
    found.push("The text is still garbled. Characters may have been lost before it reached you.");
  } else if (flaws === "few" && report.replaced === 0) {
    found.push("A few places look garbled, and could not be mended.");
  }
  return found;
}

/**
 * A few words for the list of files.
 *
 * @param {Result} result
 */
export function summary(result) {
  const state = result.isUnchanged ? "UTF-8 already" : `from ${result.report.encoding}`;
  if (result.canMend && !result.isMended) return `${state}; garbled, and can be mended`;
  if (doubts(result).length > 0) return `${state}; read it before you rely on it`;
  return result.isMended ? `${state}; mended` : `${state}; sound`;
}

/**
 * What in the list of files must not be missed, since the list may be longer than its box.
 *
 * @param {import("./main.js").Item[]} items
 */
export function overview(items) {
  const results = items.flatMap(({ result }) => result ?? []);
  const counts = {
    "Left out": items.filter(({ failure }) => failure).length,
    "Garbled, and not yet mended": results.filter((it) => it.canMend && !it.isMended).length,
    "In doubt": results.filter((it) => doubts(it).length > 0).length,
  };
  const lines = Object.entries(counts).filter(([, count]) => count > 0);
  return lines.map(([what, count]) => `${what}: ${String(count)}.`).join(" ");
}

/** @param {import("./worker.js").Failure} failure */
export function refusal({ code, message }) {
  if (code === null) return "It could not be read. If it is a folder, drop the files within it.";
  if (message.startsWith("the body is refused")) return "This is not a text file.";
  const [, format] = /^this is (.*), not a page or text/.exec(message) ?? [];
  if (format === undefined) return `It cannot be converted: ${message}.`;
  const advice = "Open it in its own program, and save it as CSV or as plain text.";
  if (format.includes("zip")) {
    return `This is a spreadsheet, a Word document or another zip archive, not a text file. ${advice}`;
  }
  return `This is ${format}, not a text file.${format.includes("Office") ? ` ${advice}` : ""}`;
}

/** @param {import("./unbake/web.js").EncodingInfo} encoding */
export function encodingLabel({ name, languages }) {
  const names = languages.slice(0, MOST_LANGUAGES).map((tag) => LANGUAGES.of(tag));
  if (languages.length > MOST_LANGUAGES) names.push("…");
  return `${name}: ${names.join(", ") || "any language"}`;
}
