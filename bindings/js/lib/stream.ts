import { release, toBytes } from "./memory.js";
import { withSettings } from "./settings.js";
import { reportOf, transcode } from "./transcoding.js";
import type { Bytes, Options, Report } from "./types.js";
import type { Transcoder } from "./wasm/unbake.js";

/** Text, or the error that ends it. A stream that fails drops its queue, so errors wait in line. */
type Output = string | { error: unknown };

/**
 * Like `TextDecoderStream`, but it finds the encoding itself. It holds back only the bytes that are
 * still in dispute, so the text never starts garbled.
 *
 * ```js
 * for await (const text of response.body.pipeThrough(new DecodeStream())) parser.write(text);
 * ```
 */
export class DecodeStream {
  /** Takes the bytes. It fails at once on an error, which `readable` gives after the text before it. */
  readonly writable: WritableStream<Bytes>;
  /** Gives the text, in strings that are never empty and never cut within a character. */
  readonly readable: ReadableStream<string>;

  /** Until the stream ends. That of an abandoned stream is freed by the garbage collector. */
  #transcoder: Transcoder | undefined;
  #report: Report;
  #failure: { error: unknown } | undefined;

  constructor(options?: Options) {
    this.#transcoder = withSettings([options], (settings) => settings.transcoder());
    this.#report = reportOf(this.#transcoder);

    const decoding = new TransformStream<Bytes, Output>({
      transform: (chunk, output) => {
        this.#feed(chunk, false, output);
      },
      flush: (output) => {
        this.#feed(new Uint8Array(), true, output);
      },
    });
    const outputs = decoding.readable.getReader();
    const stop = (reason: unknown): Promise<void> => {
      this.#end();
      return outputs.cancel(reason);
    };
    outputs.closed.catch(() => {
      this.#end();
    });

    // A transform that threw would drop the text before the error, so this side fails by itself.
    const inputs = decoding.writable.getWriter();
    const checked = async (step: Promise<void>): Promise<void> => {
      await step;
      if (this.#failure) throw this.#failure.error;
    };
    this.writable = new WritableStream<Bytes>({
      start(controller) {
        inputs.closed.catch((reason: unknown) => {
          controller.error(reason);
        });
      },
      write: (chunk) => checked(inputs.write(chunk)),
      close: () => checked(inputs.close()),
      abort: (reason) => inputs.abort(reason),
    });
    this.readable = new ReadableStream<string>(
      {
        async pull(controller) {
          const { done, value } = await outputs.read();
          if (done) controller.close();
          else if (typeof value === "string") controller.enqueue(value);
          else {
            controller.error(value.error);
            await stop(value.error);
          }
        },
        cancel: stop,
      },
      { highWaterMark: 0 },
    );
  }

  /** The report on the bytes that have been decoded so far. It is final once the stream ends. */
  get report(): Report {
    if (this.#transcoder) this.#report = reportOf(this.#transcoder);
    return this.#report;
  }

  #feed(chunk: Bytes, endsInput: boolean, output: TransformStreamDefaultController<Output>): void {
    if (!this.#transcoder) return;
    try {
      for (const text of transcode(this.#transcoder, toBytes(chunk, "a chunk"), endsInput)) {
        output.enqueue(text);
      }
      if (endsInput) this.#end();
    } catch (error) {
      output.enqueue((this.#failure = { error }));
      this.#end();
    }
  }

  #end(): void {
    const transcoder = this.#transcoder;
    if (!transcoder) return;
    this.#transcoder = undefined;
    try {
      this.#report = reportOf(transcoder);
    } catch {
      // A trap leaves no report to be had, and is already on its way to the reader.
    }
    release(transcoder);
  }
}
