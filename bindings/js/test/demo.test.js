// The demo, and so the entry for browsers, in headless Chromium. SCREENSHOTS may name a folder.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { latin1, PAGE, PROJECT, SENTENCE, serve, shiftJis } from "./support.js";

const MEDIA_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "put chromium on the PATH, or its path in CHROMIUM");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** Opens the demo. The test fails if the page logs an error, or makes a request once it is loaded. */
async function openDemo(t, viewport = { width: 1200, height: 900 }) {
  const url = await serve(t, (request, response) => {
    const path = join(PROJECT, "bindings/js/demo", request.url.replace(/\/$/, "/index.html"));
    if (!existsSync(path)) return response.writeHead(404).end();
    response.setHeader("Content-Type", MEDIA_TYPES[extname(path)]).end(readFileSync(path));
  });
  const page = await browser.newPage({ viewport });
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

async function choose(page, name, mimeType, buffer) {
  await page.getByLabel("Drop a file").setInputFiles({ name, mimeType, buffer });
  await page.getByRole("heading", { name }).waitFor();
}

async function saved(page, press = () => page.getByRole("button", { name: "Save" }).click()) {
  const [download] = await Promise.all([page.waitForEvent("download"), press()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
}

const marks = (page, side) => page.locator(`#${side} mark`).allTextContents();

test("a file is shown before and after, and saved as UTF-8 that says so", async (t) => {
  const page = await openDemo(t);
  await choose(page, "notice.html", "text/html", shiftJis(`<meta charset="latin1">${PAGE}`));
  const mended = `<meta charset="utf-8">${PAGE}`;
  assert.equal(await page.textContent("#encoding"), "Shift_JIS");
  assert.match(await page.textContent("#confidence"), /^(9\d|100)%$/);
  assert.equal(await page.textContent("#before-title"), "Before, read as windows-1252");
  assert.equal(await page.textContent("#after"), mended);
  assert.ok((await marks(page, "after")).includes(SENTENCE));
  assert.deepEqual(await saved(page), ["notice.utf8.html", mended]);
  await screenshot(page, "desktop");
});

test("by keyboard alone, on a phone, pasted text is mended, marked and saved", async (t) => {
  const page = await openDemo(t, { width: 320, height: 640 });
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").getAttribute("id"), "file");
  await page.keyboard.press("Tab");
  const tail = `\n${"long".repeat(40)}`;
  await page.keyboard.insertText(`Die BÃ¼cherei Ã¶ffnet â€“ bald.${tail}`);
  assert.deepEqual(await marks(page, "before"), ["Ã¼", "Ã¶", "â€“"]);
  assert.deepEqual(await marks(page, "after"), ["ü", "ö", "–"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);

  for (const id of ["before", "after", "save"]) {
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(":focus").getAttribute("id"), id);
  }
  const file = await saved(page, () => page.keyboard.press("Enter"));
  assert.deepEqual(file, ["mended.utf8.txt", `Die Bücherei öffnet – bald.${tail}`]);
  await screenshot(page, "phone");
});

test("a dropped file and its name are only ever text", async (t) => {
  const page = await openDemo(t);
  const markup = "<img src=x onerror=console.log(1)><script>console.log(2)</script><b>cafÃ©</b>";
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], "<img src=y>.txt", { type: "text/plain" }));
    return transfer;
  }, markup);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await page.getByRole("heading", { name: "<img src=y>.txt" }).waitFor();
  assert.equal(await page.textContent("#before"), markup);
  assert.equal(await page.textContent("#after"), markup.replace("Ã©", "é"));
  assert.equal(await page.locator("#result :is(img, script, b)").count(), 0);
});

test("a long file shows its first change, and is saved whole with its BOM", async (t) => {
  const page = await openDemo(t);
  const rows = "1,plain,row\r\n".repeat(9000);
  await choose(page, "table.csv", "text/csv", Buffer.from(`\uFEFF${rows}2,BÃ¼cherei\r\n${rows}`));
  assert.deepEqual(await marks(page, "after"), ["ü"]);
  assert.ok(await page.isVisible("#partial"));
  assert.ok((await saved(page))[1] === `\uFEFF${rows}2,Bücherei\r\n${rows}`);
});

test("doubt and loss are told, and another reading can be chosen", async (t) => {
  const page = await openDemo(t);
  await choose(page, "word.txt", "text/plain", latin1("\xCB\xDC"));
  assert.match(await page.textContent("#warnings"), /weak guess/);
  await screenshot(page, "doubt");
  const guess = await page.textContent("#after");
  const [rival] = await page.getByLabel("read it as").selectOption({ index: 1 });
  assert.equal(await page.textContent("#encoding"), rival);
  assert.notEqual(await page.textContent("#after"), guess);
  assert.equal((await saved(page))[1], await page.textContent("#after"));

  await page.getByLabel("Or paste text").fill("Die B\uFFFDcherei \uFFFDffnet sp\uFFFDter");
  assert.match(await page.textContent("#warnings"), /still garbled/);
  await page.getByLabel("Or paste text").fill("");
  assert.ok(await page.isHidden("#result"));
});
