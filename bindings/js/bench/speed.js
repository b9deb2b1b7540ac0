// Compares `detect` with jschardet's, in CPU time within one run: node bench/speed.js FOLDER

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { detect as jschardet4 } from "jschardet";
import jschardet3 from "jschardet3";
import { decode, detect } from "unbake";

/** A contender is timed for whole passes over the pages, until it has used this much CPU. */
const LEAST_SECONDS = 2;

/** @type {Record<string, (page: Buffer) => unknown>} */
const CONTENDERS = {
  "unbake detect": detect,
  "unbake decode": decode,
  "jschardet 4": (page) => jschardet4(page),
  "jschardet 3": (page) => jschardet3.detect(page),
};

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * @param {(page: Buffer) => unknown} run
 * @param {Buffer[]} pages
 */
function secondsPerPage(run, pages) {
  const start = cpuSeconds();
  let passes = 0;
  do {
    for (const page of pages) run(page);
    passes++;
  } while (cpuSeconds() - start < LEAST_SECONDS);
  return (cpuSeconds() - start) / (passes * pages.length);
}

const folder = process.argv[2];
if (folder === undefined) throw new Error("usage: node bench/speed.js FOLDER");
const pages = readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
if (pages.length === 0) throw new Error(`${folder} holds no files`);

const megabytes = pages.reduce((sum, page) => sum + page.length, 0) / 1e6;
console.log(`${String(pages.length)} files, ${megabytes.toFixed(1)} MB, Node ${process.version}\n`);
console.log("| | µs a page | times as long as `detect` |\n|---|---|---|");
let baseline;
for (const [name, run] of Object.entries(CONTENDERS)) {
  // The first timing is dropped: it holds the loading of tables, and V8's compilers.
  secondsPerPage(run, pages);
  const seconds = secondsPerPage(run, pages);
  baseline ??= seconds;
  console.log(`| ${name} | ${(seconds * 1e6).toFixed(0)} | ${(seconds / baseline).toFixed(1)} |`);
}
