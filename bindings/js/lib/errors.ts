/** Input that could not be decoded. A wrong argument is a `TypeError` or a `RangeError` instead. */
export class UnbakeError extends Error {
  override name = "UnbakeError";
  /**
   * `ERR_UNBAKE_MALFORMED` for undecodable bytes under `errors: "strict"`;
   * `ERR_UNBAKE_WRONG_FORMAT` for a reply that is not text, and `ERR_UNBAKE_CUT_SHORT` for part of
   * one; or `ERR_UNBAKE_INTERNAL` if WebAssembly stopped, as it does when it runs out of memory.
   * The docs list the rarer ones.
   */
  readonly code: string;
  /** Where the undecodable bytes start in the input. */
  readonly offset: number | null;
  /** The encoding that could not decode them, unless several were still in the running. */
  readonly encoding: string | null;

  constructor(
    message: string,
    details: { code: string; offset?: number; encoding?: string | null; cause?: unknown },
  ) {
    super(message, details);
    this.code = details.code;
    this.offset = details.offset ?? null;
    this.encoding = details.encoding ?? null;
  }
}

/** Throws the library's error, which comes as JSON, if there is one. */
export function throwFailure(failure: string | undefined): void {
  if (failure === undefined) return;
  const { message, kind, ...place } = JSON.parse(failure) as Failure;
  const code = `ERR_UNBAKE_${kind.toUpperCase().replaceAll("-", "_")}`;
  throw new UnbakeError(message, { code, ...place });
}

interface Failure {
  message: string;
  kind: string;
  offset?: number;
  encoding?: string | null;
}

// The codes below are those that Node gives to the same mistakes.

export function wrongType(what: string, expected: string, value: unknown): TypeError {
  const error = new TypeError(`${what} must be ${expected}, not ${typeName(value)}`);
  return Object.assign(error, { code: "ERR_INVALID_ARG_TYPE" });
}

export function wrongValue(message: string): RangeError {
  return Object.assign(new RangeError(message), { code: "ERR_INVALID_ARG_VALUE" });
}

export function unknownOption(name: string, known: readonly string[]): TypeError {
  const error = new TypeError(`unknown option "${name}"; the options are ${known.join(", ")}`);
  return Object.assign(error, { code: "ERR_INVALID_ARG_VALUE" });
}

/** The name of a value's built-in type. Unlike `instanceof`, it also knows those of other realms. */
export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
