// What a user of TypeScript writes. `.ci/js` compiles it against the installed package.

import axios from "axios";
import got from "got";
import {
  check,
  decode,
  DecodeStream,
  fromResponse,
  repairAll,
  UnbakeError,
  type Options,
} from "unbake";

export async function title(response: Response): Promise<string | number | null> {
  const options: Options = { content_type: response.headers.get("content-type"), only: ["gbk"] };
  const stream: ReadableStream<string> | undefined = response.body?.pipeThrough(
    new DecodeStream(options),
  );
  await stream?.cancel();
  try {
    const { text } = await fromResponse(response, { errors: "strict" });
    return check(text, { min_chars: 200 }).verdict;
  } catch (error) {
    return error instanceof UnbakeError ? error.offset : null;
  }
}

export async function byOtherClients(url: string): Promise<string[]> {
  const replies = [await axios.get(url, { responseType: "arraybuffer" }), await got(url)];
  return Promise.all(replies.map(async (reply) => (await fromResponse(reply)).text));
}

export const column: (string | null)[] = repairAll(["a", null]);

// @ts-expect-error A string is not bytes.
decode("text");
// @ts-expect-error There is no such mode.
decode(new Uint8Array(), { errors: "lax" });
