// The module's memory: getting bytes into it, and objects out of it.

import { typeName, UnbakeError, wrongType } from "./errors.js";

/** WebAssembly's memory never shrinks, so input is copied in by slices of this size. */
const SLICE = 256 * 1024;

/** An object that lives in the module's memory. */
interface Handle {
  free(): void;
}

export function toBytes(value: unknown, what: string): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (["ArrayBuffer", "SharedArrayBuffer"].includes(typeName(value))) {
    return new Uint8Array(value as ArrayBufferLike);
  }
  throw wrongType(what, "bytes, such as a Uint8Array or an ArrayBuffer", value);
}

/** Each slice, and whether it is the last. Empty input has one. */
export function* slices(bytes: Uint8Array): Generator<[Uint8Array, boolean]> {
  let start = 0;
  for (; bytes.length - start > SLICE; start += SLICE) {
    yield [bytes.subarray(start, start + SLICE), false];
  }
  yield [bytes.subarray(start), true];
}

/** Runs `call`, and turns a trap, which is what a Rust panic becomes, into an error of ours. */
export function guarded<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    const message = "unbake ran out of memory, or met a bug of its own";
    throw new UnbakeError(message, { code: "ERR_UNBAKE_INTERNAL", cause });
  }
}

export function release(handle: Handle): void {
  try {
    handle.free();
  } catch {
    // A trap leaves the object borrowed for good, and the trap is the error worth telling.
  }
}

/** Runs `use`, and then frees `handle`. */
export function consume<Result>(handle: Handle, use: () => Result): Result {
  try {
    return guarded(use);
  } finally {
    release(handle);
  }
}
