import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import * as unbake from "unbake";
import {
  check,
  decode,
  DecodeStream,
  detect,
  encodings,
  repair,
  repairAll,
  text,
  UnbakeError,
} from "unbake";

import { latin1, PAGE, SENTENCE, shiftJis } from "./support.js";

const WRONG_TYPE = { name: "TypeError", code: "ERR_INVALID_ARG_TYPE" };
const WRONG_VALUE = { name: "RangeError", code: "ERR_INVALID_ARG_VALUE" };
const bytes = shiftJis(PAGE);

test("the module exports what it promises and no more", () => {
  const names =
    "DecodeStream UnbakeError check decode detect encodings fromResponse repair repairAll text";
  assert.deepEqual(Object.keys(unbake), names.split(" "));
});

test("results are plain objects with the fields of the command's JSON", () => {
  const detection = [
    "encoding",
    "source",
    "confidence",
    "language",
    "declarations",
    "alternatives",
  ];
  assert.deepEqual(Object.keys(detect(bytes)), [...detection, "warnings"]);
  assert.deepEqual(Object.keys(decode(bytes)), [
    ...detection,
    "replaced",
    "repairs",
    "mixed",
    "warnings",
    "text",
  ]);
  assert.deepEqual(Object.keys(check(PAGE)), ["verdict", "chars", "findings"]);
  assert.deepEqual(structuredClone(decode(bytes)), decode(bytes));
});

test("bytes come in any container, and a view gives only its own part", () => {
  const { buffer } = Uint8Array.from([0xff, ...bytes, 0xff]);
  const shared = new SharedArrayBuffer(bytes.length);
  new Uint8Array(shared).set(bytes);
  const containers = [
    new Uint8Array(buffer, 1, bytes.length),
    new DataView(buffer, 1, bytes.length),
    buffer.slice(1, -1),
    shared,
    runInNewContext("Uint8Array.from(bytes)", { bytes }),
    runInNewContext("Uint8Array.from(bytes).buffer", { bytes }),
  ];
  for (const container of containers) assert.equal(decode(container).text, PAGE);
});

test("input of many slices is decoded, detected and judged to its end", () => {
  const ascii = "<p>plain</p>\n".repeat(50_000);
  const long = Buffer.concat([latin1(ascii), ...Array(20_000).fill(shiftJis(SENTENCE))]);
  const expected = ascii + SENTENCE.repeat(20_000);
  assert.ok(decode(long).text === expected);
  assert.equal(detect(long).encoding, "Shift_JIS");
  assert.equal(check(expected).chars, 5 * 50_000 + SENTENCE.length * 20_000);
  for (const size of [(1 << 18) - 1, 1 << 18, (1 << 18) + 1]) {
    assert.equal(decode(Buffer.alloc(size, "a")).text.length, size);
  }
});

test("a U+FEFF that starts a slice or a string is kept", () => {
  const long = `${"a".repeat(1 << 18)}\uFEFFb`;
  assert.ok(decode(Buffer.from(long)).text === long);
});

test("a string is refused where bytes belong, and bytes where a string does", () => {
  for (const call of [decode, detect]) {
    for (const input of ["text", [1, 2], 5, null, undefined]) {
      assert.throws(() => call(input), WRONG_TYPE);
    }
  }
  assert.throws(() => decode("text"), /must be bytes.*not String/);
  assert.throws(() => repair(bytes), WRONG_TYPE);
  assert.throws(() => check(5), WRONG_TYPE);
});

test("text takes a string, whatever its labels say", () => {
  assert.equal(text("<meta charset=koi8-r><p>Привет", { policy: "browser" }), "Привет\n");
  assert.throws(() => text(5), WRONG_TYPE);
});

test("a column is mended, and its nulls pass", () => {
  const column = ["KÃ¶ln", null, "", "Zürich", "MÃ¼nchen", "a\nb", undefined, 7];
  assert.deepEqual(repairAll(column.values()), [
    "Köln",
    null,
    "",
    "Zürich",
    "München",
    "a\nb",
    undefined,
    7,
  ]);
  assert.deepEqual(repairAll(["KrakÃ³w", "Å»ory", null, "Ä…"]), ["Kraków", "Żory", null, "ą"]);
  for (const values of ["text", null, 5, [bytes], [["row"]], [{ a: "b" }]]) {
    assert.throws(() => repairAll(values), WRONG_TYPE);
  }
});

test("what recoding would break is refused, unless it is asked for", () => {
  const data = latin1('a:1:{i:0;s:5:"Grüße";}');
  assert.throws(() => decode(data), { code: "ERR_UNBAKE_REFUSED" });
  assert.ok(decode(data, { recode_anyway: true }).warnings.some(({ kind }) => kind === "binary"));
});

test("prefer tips a close guess", () => {
  const word = latin1("\xCB\xDC");
  const [{ encoding }] = detect(word).alternatives;
  assert.equal(detect(word, { prefer: [encoding] }).encoding, encoding);
});

test("each listed encoding can be forced, and has its languages", () => {
  for (const { name } of encodings())
    assert.equal(detect(bytes, { encoding: name }).encoding, name);
  assert.deepEqual(encodings()[0], { name: "UTF-8", languages: [] });
  assert.equal(encodings().find(({ name }) => name === "KOI8-U").languages[0], "uk");
});

test("check takes bytes, and fails those that are not UTF-8", () => {
  assert.equal(check(Buffer.from(PAGE)).verdict, "clean");
  assert.equal(check(bytes).verdict, "garbled");
});

test("options may be spelt in camel case, and null means not given", () => {
  assert.equal(detect(bytes, { contentType: "text/html; charset=sjis" }).source, "header");
  assert.equal(check("short", { minChars: 6 }).verdict, "empty");
  assert.deepEqual(decode(bytes, { content_type: null, lang: undefined }), decode(bytes));
  const url = new URL("https://example.jp/");
  assert.deepEqual(
    detect(latin1("\xCB\xDC"), { url }),
    detect(latin1("\xCB\xDC"), { url: url.href }),
  );
});

test("a wrong option is an error that names it", () => {
  const refused = (options, expected) => {
    assert.throws(() => decode(bytes, options), expected);
    assert.throws(() => new DecodeStream(options), expected);
  };
  refused({ charset: "utf-8" }, { name: "TypeError", message: /unknown option "charset"/ });
  refused({ min_chars: 5 }, { name: "TypeError", message: /unknown option "min_chars"/ });
  refused({ encoding: "klingon" }, { ...WRONG_VALUE, message: /klingon/ });
  refused({ only: ["utf-8", "klingon"] }, { ...WRONG_VALUE, message: /klingon/ });
  refused({ errors: "lax" }, { ...WRONG_VALUE, message: /replace, skip, strict/ });
  for (const window of [-1, 1.5, NaN, 2 ** 40]) refused({ window }, WRONG_VALUE);
  refused({ repair: "false" }, { ...WRONG_TYPE, message: /"repair" must be a boolean/ });
  for (const options of ["utf-8", new Map(), { only: "utf-8" }, { only: [8] }, { lang: 1 }]) {
    refused(options, WRONG_TYPE);
  }
});

test("undecodable bytes under strict are a real Error, with a code and the offset", () => {
  for (const call of [decode, text]) {
    assert.throws(
      () => call(latin1("caf\xE9!"), { encoding: "utf-8", errors: "strict" }),
      (error) => {
        assert.ok(error instanceof UnbakeError && error instanceof Error);
        const details = { code: "ERR_UNBAKE_MALFORMED", offset: 3, encoding: "UTF-8" };
        assert.deepEqual({ ...error }, { name: "UnbakeError", ...details });
        assert.match(error.stack, /^UnbakeError: .*offset 3/);
        return true;
      },
    );
  }
});
