// The demo, and so the entry for browsers, in headless Chromium. SCREENSHOTS may name a folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { encodings } from "unbake";

import {
  latin1,
  launchChromium,
  PAGE,
  PROJECT,
  SENTENCE,
  serve,
  shiftJis,
  TITLE,
} from "./support.js";

const PHONE = { width: 320, height: 640 };
const GARBLED = "Die BÃ¼cherei Ã¶ffnet â€“ bald.";
const MENDED = "Die Bücherei öffnet – bald.";

const MEDIA_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

const browser = await launchChromium();
after(() => browser.close());

/** Opens the demo. The test fails if the page logs an error, or makes a request once it is loaded. */
async function openDemo(t, viewport = { width: 1200, height: 900 }) {
  const url = await serve(t, (request, response) => {
    const path = join(PROJECT, "bindings/js/demo", request.url.replace(/\/$/, "/index.html"));
    if (!existsSync(path)) return response.writeHead(404).end();
    response.setHeader("Content-Type", MEDIA_TYPES[extname(path)]).end(readFileSync(path));
  });
  const page = await browser.newPage({
    viewport,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  await page.goto(url);
  await page.locator("#file:enabled").waitFor();
  page.on("request", (request) => faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

const idle = (page) => page.locator("#progress").waitFor({ state: "hidden" });

async function choose(page, name, mimeType, buffer) {
  await page.getByLabel("Drop files").setInputFiles({ name, mimeType, buffer });
  await page.getByRole("heading", { name }).waitFor();
}

/** Waits for the result, of which the button to save it is a part. */
const done = (page) => page.locator("#save:enabled").waitFor();

async function downloaded(page, press = () => page.click("#save")) {
  const [download] = await Promise.all([page.waitForEvent("download"), press()]);
  return [download.suggestedFilename(), await download.path()];
}

async function saved(page, press) {
  const [name, path] = await downloaded(page, press);
  return [name, readFileSync(path, "utf8")];
}

async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

const marks = (page, side) => page.locator(`#${side} mark`).allTextContents();

test("a page's text is in view on a phone, and it is saved as UTF-8 that says so", async (t) => {
  const page = await openDemo(t, PHONE);
  await screenshot(page, "phone-start");
  const head = `<style>${"p { color: red }\n".repeat(3000)}</style>`;
  await choose(page, "notice.html", "text/html", shiftJis(`<meta charset="latin1">${head}${PAGE}`));
  const outcome = "This file is in Shift_JIS. Its text is sound. Saving converts it to UTF-8.";
  assert.equal(await page.textContent("#outcome"), outcome);
  assert.equal(await page.textContent("#before-title"), "Before, read as windows-1252");
  assert.equal(await page.textContent("#after"), `${TITLE}\n${SENTENCE}休館日\n`);
  const { y, height } = await page.locator("#after").boundingBox();
  assert.ok(y > 0 && y + height < PHONE.height, "the preview is below the fold");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  await screenshot(page, "phone");
  assert.deepEqual(await saved(page), ["notice.html", `<meta charset="utf-8">${head}${PAGE}`]);
});

test("by keyboard alone, pasted text is mended, marked, saved and copied", async (t) => {
  const page = await openDemo(t, PHONE);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").getAttribute("id"), "file");
  await page.keyboard.press("Tab");
  const tail = `\n${"long".repeat(40)}`;
  await page.keyboard.insertText(GARBLED + tail);
  await done(page);
  assert.deepEqual(await marks(page, "before"), ["Ã¼", "Ã¶", "â€“"]);
  assert.deepEqual(await marks(page, "after"), ["ü", "ö", "–"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);

  for (const id of ["mend", "after", "before", "save"]) {
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(":focus").getAttribute("id"), id);
  }
  assert.deepEqual(await saved(page, () => page.keyboard.press("Enter")), [
    "mended.txt",
    MENDED + tail,
  ]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), MENDED + tail);
  await screenshot(page, "phone-pasted");
});

test("a file is only converted until mending is switched on, and CSV gets a BOM", async (t) => {
  const page = await openDemo(t);
  const rows = "1,plain,row\r\n".repeat(9000);
  await choose(page, "table.csv", "text/csv", Buffer.from(`${rows}2,${GARBLED}\r\n${rows}`));
  assert.match(await page.innerText("#offer"), /turns BÃ¼cherei into Bücherei/);
  assert.ok((await page.textContent("#after")).includes(GARBLED));
  assert.ok((await saved(page))[1] === `\uFEFF${rows}2,${GARBLED}\r\n${rows}`);

  await page.getByRole("switch").check();
  await done(page);
  assert.deepEqual(await marks(page, "after"), ["ü", "ö", "–"]);
  assert.ok(await page.isVisible("#partial"));
  await screenshot(page, "desktop-mended");
  await page.getByLabel("byte order mark").uncheck();
  assert.ok((await saved(page))[1] === `${rows}2,${MENDED}\r\n${rows}`);
});

test("it says plainly what happened", async (t) => {
  const page = await openDemo(t);
  const outcomes = [
    ["sound.txt", Buffer.from(MENDED), /sound, and is in UTF-8 already/],
    ["excel.csv", Buffer.from(MENDED), /UTF-8 already. Saving adds a byte order mark/],
    ["empty.txt", Buffer.alloc(0), /is empty/],
    ["wide.txt", Buffer.from(`\uFEFF${MENDED}`, "utf16le"), /UTF-16LE.*Saving converts it/],
    ["label.html", Buffer.from(`<meta charset=koi8-r>${PAGE}`), /Saving makes its label say so/],
    ["packed.txt", gzipSync(MENDED), /Saving unpacks it/],
  ];
  for (const [name, bytes, outcome] of outcomes) {
    await choose(page, name, "", bytes);
    assert.match(await page.textContent("#outcome"), outcome);
    assert.ok(await page.isHidden("#offer"));
  }
  await page.getByLabel("Or paste text").fill(MENDED);
  await page.getByText("This text is sound").waitFor();
  await page.getByLabel("Or paste text").fill("Die B\uFFFDcherei \uFFFDffnet sp\uFFFDter");
  await page.getByText("still garbled").waitFor();
  await page.getByRole("button", { name: "Start again" }).click();
  assert.ok(await page.isHidden("#result"));
});

test("what is not text is refused by name", async (t) => {
  const page = await openDemo(t);
  const noise = Buffer.alloc(1_500_000).map((_, index) => (index * index) >> 3);
  const refusals = [
    ["photo.jpg", Buffer.concat([latin1("\xFF\xD8\xFF\xE0"), noise]), /a JPEG image, not a text/],
    ["sheet.xlsx", Buffer.concat([latin1("PK\x03\x04"), noise]), /a spreadsheet.*save it as CSV/],
    ["data.bin", latin1("\x07\0\0\0\xC8\x01\0\0!\0[".repeat(300)), /not a text file/],
  ];
  for (const [name, bytes, refusal] of refusals) {
    await choose(page, name, "", bytes);
    assert.match(await page.textContent("#outcome"), refusal);
    assert.ok(await page.isHidden("#save"));
  }
});

test("the work is done in a worker, and shows its progress", async (t) => {
  const page = await openDemo(t);
  assert.equal(page.workers().length, 1);
  const shares = await page.evaluateHandle(() => {
    const [bar, seen] = [document.getElementById("progress"), new Set()];
    new MutationObserver(() => bar.hidden || seen.add(bar.value)).observe(bar, {
      attributes: true,
    });
    return seen;
  });
  await choose(page, "long.txt", "text/plain", Buffer.from(`${GARBLED}\n`.repeat(10_000)));
  await idle(page);
  assert.ok((await shares.evaluate((seen) => seen.size)) > 3);
});

test("ten dropped files are all listed, and saved under their names", async (t) => {
  const page = await openDemo(t);
  const texts = Object.fromEntries(
    Array.from({ length: 8 }, (_, index) => [`字幕 ${index}.srt`, `${index}\n${SENTENCE}\n`]),
  );
  const files = [
    ...Object.entries(texts).map(([name, text]) => [name, [...shiftJis(text)]]),
    ["字幕 0.srt", [...Buffer.from(GARBLED)]],
    ["paper.pdf", [...latin1("%PDF-1.7\n")]],
  ];
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries)
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, files);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  const saveAll = page.getByRole("button", { name: "Save 9 of 10" });
  const [, path] = await downloaded(page, () => saveAll.click());
  await screenshot(page, "desktop");
  assert.deepEqual(
    await page.locator("#files b").allTextContents(),
    files.map(([name]) => name),
  );
  const states = await page.locator("#files span").allTextContents();
  assert.deepEqual(states.slice(-3), [
    "from Shift_JIS; sound",
    "UTF-8 already; garbled, and can be mended",
    "left out",
  ]);

  assert.equal(await page.textContent("#overview"), "Left out: 1. Garbled, and not yet mended: 1.");

  const unzip = `import json, sys, zipfile; z = zipfile.ZipFile(sys.argv[1])
print(json.dumps({name: z.read(name).decode() for name in z.namelist()}))`;
  const unzipped = JSON.parse(execFileSync("python3", ["-c", unzip, path]));
  assert.deepEqual(unzipped, { ...texts, "字幕 0 (2).srt": GARBLED });
  await page.getByRole("button", { name: "字幕 3.srt" }).click();
  assert.deepEqual(await saved(page), ["字幕 3.srt", texts["字幕 3.srt"]]);
  await page.setViewportSize(PHONE);
  await page.locator("#output").evaluate((output) => output.scrollIntoView());
  await screenshot(page, "phone-many");
});

test("a file and its name are only ever text", async (t) => {
  const page = await openDemo(t);
  const markup = "<img src=x onerror=console.log(1)><script>console.log(2)</script><b>café</b>";
  await choose(page, "first.txt", "text/plain", latin1("a"));
  await choose(page, "<img src=y>.txt", "text/plain", Buffer.from(markup));
  assert.equal((await page.textContent("#after")).trim(), markup);
  assert.equal(await page.locator("#output :is(img, script), #result b").count(), 0);
});

test("doubt is told, and every encoding is on offer, the likely ones first", async (t) => {
  const page = await openDemo(t);
  await choose(page, "word.txt", "text/plain", latin1("\xCB\xDC"));
  assert.match(await page.textContent("#warnings"), /weak guess/);
  await screenshot(page, "desktop-doubt");
  const offered = await page
    .locator("#reading option")
    .evaluateAll((all) => all.map((it) => it.value));
  assert.deepEqual(
    offered.toSorted(),
    encodings()
      .map(({ name }) => name)
      .sort(),
  );
  assert.ok((await page.textContent("#outcome")).includes(`may be in ${offered[0]}`));

  await page.getByLabel("read it as").selectOption({ label: "windows-874: Thai" });
  await done(page);
  assert.match(await page.textContent("#outcome"), /is read as windows-874/);
  await page.getByLabel("read it as").selectOption("KOI8-R");
  await done(page);
  assert.equal((await saved(page))[1], "кэ");
});
