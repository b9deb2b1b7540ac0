// From the caller's object of options to the library's, which takes each value as text.

import { typeName, unknownOption, wrongType, wrongValue } from "./errors.js";
import { consume, guarded } from "./memory.js";
import { Settings } from "./wasm/unbake.js";

/** Checks the type of an option's value, and spells it. `what` names the option in an error. */
type Spelling = (value: unknown, what: string) => string;

/** The options that an entry takes. */
type Spellings = ReadonlyMap<string, Spelling>;

function primitive(type: "string" | "number" | "boolean"): Spelling {
  return (value, what) => {
    if (typeof value !== type) throw wrongType(what, `a ${type}`, value);
    return String(value);
  };
}

const string = primitive("string");

const url: Spelling = (value, what) =>
  typeName(value) === "URL" ? String(value) : string(value, what);

const labels: Spelling = (value, what) => {
  if (!Array.isArray(value)) throw wrongType(what, "an array", value);
  return Array.from(value, (label) => string(label, `each label of ${what}`)).join();
};

const OPTIONS: Spellings = new Map([
  ["content_type", string],
  ["contentType", string],
  ["url", url],
  ["lang", string],
  ["only", labels],
  ["prefer", labels],
  ["encoding", string],
  ["policy", string],
  ["type", string],
  ["errors", string],
  ["replacement", string],
  ["declaration", string],
  ["repair", primitive("boolean")],
  ["recode_anyway", primitive("boolean")],
  ["recodeAnyway", primitive("boolean")],
  ["line_buffered", primitive("boolean")],
  ["lineBuffered", primitive("boolean")],
  ["window", primitive("number")],
]);

export const CHECK_OPTIONS: Spellings = new Map([
  ...OPTIONS,
  ["min_chars", primitive("number")],
  ["minChars", primitive("number")],
]);

/** Lends `use` the settings that `layers` of options make. A later layer overrides an earlier. */
export function withSettings<Result>(
  layers: readonly (object | null | undefined)[],
  use: (settings: Settings) => Result,
  spellings = OPTIONS,
): Result {
  const settings = guarded(() => new Settings());
  return consume(settings, () => {
    for (const options of layers) {
      if (options != null) apply(settings, options, spellings);
    }
    return use(settings);
  });
}

function apply(settings: Settings, options: object, spellings: Spellings): void {
  if (typeName(options) !== "Object") throw wrongType("options", "a plain object", options);
  const unknown = Object.keys(options).find((name) => !spellings.has(name));
  if (unknown !== undefined) throw unknownOption(unknown, [...spellings.keys()]);

  for (const [name, spell] of spellings) {
    const value: unknown = Reflect.get(options, name);
    if (value == null) continue;
    const complaint = settings.set(snakeCase(name), spell(value, `option "${name}"`));
    if (complaint !== undefined) throw wrongValue(complaint);
  }
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
