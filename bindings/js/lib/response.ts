// The replies of HTTP clients.

import { throwFailure, UnbakeError, wrongType } from "./errors.js";
import { consume, guarded, toBytes } from "./memory.js";
import { withSettings } from "./settings.js";
import { reportOf, transcode } from "./transcoding.js";
import type { AxiosResponse, Decoded, FetchResponse, GotResponse, Options } from "./types.js";
import { Body } from "./wasm/unbake.js";

interface Reply {
  status: number;
  url: string | undefined;
  field(name: string): unknown;
  /** Whether Content-Length can be held against the body. Clients that unpack it check by themselves. */
  isLengthKnown: boolean;
  body(): unknown;
}

const FIELDS = ["content-type", "content-encoding", "content-range", "transfer-encoding"];

/**
 * Reads the body of a response of `fetch`, axios or got, and decodes it, with the response's
 * Content-Type and URL as hints unless `options` give others. An error page is decoded like any other.
 *
 * A body that is still packed is unpacked. One that is not text, or is cut short, is an `UnbakeError`.
 */
export async function fromResponse(
  response: FetchResponse | AxiosResponse | GotResponse,
  options?: Options,
): Promise<Decoded> {
  const reply = replyOf(response);
  // A body can be read only once, so a wrong option must come to light before that.
  withSettings([options], () => undefined);
  const body = open(reply, toBytes(await reply.body(), "the body"));
  const hints = { content_type: valueOf(reply, "content-type"), url: reply.url };
  const decoded = consume(body, () => decodeBody(body, [hints, options]));

  const binary = decoded.warnings.find(({ kind }) => kind === "binary");
  if (!binary || (options?.recodeAnyway ?? options?.recode_anyway)) return decoded;
  const message = `the body is refused: ${binary.message}`;
  throw new UnbakeError(message, { code: "ERR_UNBAKE_WRONG_FORMAT" });
}

function replyOf(response: FetchResponse | AxiosResponse | GotResponse): Reply {
  if (Object(response) === response && "headers" in response) {
    if ("arrayBuffer" in response) return ofFetch(response);
    if ("rawBody" in response) return ofGot(response);
    if ("data" in response) return ofAxios(response);
  }
  const expected =
    "a Response, or one of axios or got (for other clients, pass the bytes to decode)";
  throw wrongType("the response", expected, response);
}

function ofFetch(response: FetchResponse): Reply {
  return {
    status: response.status ?? 200,
    url: response.url,
    field: (name) => response.headers.get(name),
    // Another origin's Content-Encoding is hidden, and the reply to HEAD has no body.
    isLengthKnown: response.type !== "cors" && response.body !== null,
    body: () => response.arrayBuffer(),
  };
}

function ofGot({ statusCode, url, headers, rawBody }: GotResponse): Reply {
  const field = (name: string): unknown => Reflect.get(headers, name);
  return { status: statusCode, url, field, isLengthKnown: false, body: () => rawBody };
}

function ofAxios({ status, headers, data, config, request }: AxiosResponse): Reply {
  if (!ArrayBuffer.isView(data) && !(data instanceof ArrayBuffer)) {
    const expected = 'bytes (ask axios for them with { responseType: "arraybuffer" })';
    throw wrongType("the response's data", expected, data);
  }
  const url = request?.res?.responseUrl ?? request?.responseURL ?? config?.url;
  const field = (name: string): unknown => Reflect.get(headers, name);
  return { status, url, field, isLengthKnown: false, body: () => data };
}

function valueOf(reply: Reply, name: string): string | undefined {
  const value = reply.field(name);
  return typeof value === "string" ? value : undefined;
}

function open(reply: Reply, sent: Uint8Array): Body {
  const names = reply.isLengthKnown ? [...FIELDS, "content-length"] : FIELDS;
  const values = names.map((name) => valueOf(reply, name) ?? "");
  let position = 0;
  const take = (most: number): Uint8Array => sent.subarray(position, (position += most));
  return guarded(() => new Body(reply.status, names, values, { take }));
}

function decodeBody(body: Body, layers: readonly (Options | undefined)[]): Decoded {
  const transcoder = withSettings(layers, (settings) => settings.transcoder());
  return consume(transcoder, () => {
    const texts = [];
    for (let hasEnded = false; !hasEnded;) {
      const chunk = body.read();
      throwFailure(body.failure());
      hasEnded = chunk.length === 0;
      texts.push(...transcode(transcoder, chunk, hasEnded));
    }
    return { ...reportOf(transcoder), text: texts.join("") };
  });
}
