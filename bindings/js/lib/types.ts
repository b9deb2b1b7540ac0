/** Bytes in any of the usual containers. A Node `Buffer` is one. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/** What is known about the input, and what to make of the output. `null` means not given. */
export interface Options {
  /** The value of the Content-Type header, for its charset and its media type. */
  content_type?: string | null | undefined;
  /** Another spelling of `content_type`. */
  contentType?: string | null | undefined;
  /** The page's URL or host. Its top-level domain tips a close guess. */
  url?: string | URL | null | undefined;
  /** The expected language as a BCP 47 tag, such as `ja`. It tips a close guess. */
  lang?: string | null | undefined;
  /** Reads the input in this encoding, whatever it says. */
  encoding?: string | null | undefined;
  /** Lets a label or a guess name only these encodings. */
  only?: readonly string[] | null | undefined;
  /** Encodings that are likelier than usual. They tip a close guess. */
  prefer?: readonly string[] | null | undefined;
  /** Whom to believe. The default, `verify`, tests each label against the bytes. */
  policy?: "verify" | "declared" | "browser" | null | undefined;
  /** The kind of document. The default is to go by the media type, else by the input. */
  type?: "html" | "xml" | "css" | "text" | null | undefined;
  /** What becomes of bytes that cannot be decoded. The default is `replace`. */
  errors?: "replace" | "skip" | "strict" | null | undefined;
  /** The text that `errors: "replace"` writes in place of U+FFFD. */
  replacement?: string | null | undefined;
  /** What becomes of the document's own labels, such as its metas. The default is `rewrite`. */
  declaration?: "keep" | "rewrite" | "remove" | null | undefined;
  /** Undoes earlier misreadings, such as `Ã©` for `é`. */
  repair?: boolean | null | undefined;
  /** Converts a file that recoding breaks, such as PHP's serialized data, with a warning. */
  recode_anyway?: boolean | null | undefined;
  /** Another spelling of `recode_anyway`. */
  recodeAnyway?: boolean | null | undefined;
  /** Decides at each line end on the evidence so far, so that a stream holds no line back. */
  line_buffered?: boolean | null | undefined;
  /** Another spelling of `line_buffered`. */
  lineBuffered?: boolean | null | undefined;
  /** The most bytes that are held while the encoding is in doubt. The default is 1 MiB. */
  window?: number | null | undefined;
}

/** The options of `check`. */
export interface CheckOptions extends Options {
  /** The fewest visible characters that count as a page. The default is 1. */
  min_chars?: number | null | undefined;
  /** Another spelling of `min_chars`. */
  minChars?: number | null | undefined;
}

/** Where an encoding's name came from. */
export type Source =
  "forced" | "bom" | "header" | "xml" | "meta" | "css" | "format" | "guess" | "fallback";

/** Which encoding an input is in, and why. */
export interface Detection {
  /** The encoding's name, such as `Shift_JIS`. */
  encoding: string;
  /** Who named the encoding. */
  source: Source;
  /** The chance that the text is right, from 0 to 1. Under 0.9 is a weak guess. */
  confidence: number;
  /** The language of the first non-ASCII words, as a BCP 47 tag. */
  language: string | null;
  /** The header's label, then those of the document. */
  declarations: Declaration[];
  /** The other likely readings, best first. */
  alternatives: Alternative[];
  /** All that is in doubt or unusual. A sound input in one sure encoding has none. */
  warnings: Warning[];
}

/** A doubt about the text, or something unusual in the input. */
export interface Warning {
  /**
   * `overruled`, `unknown-label`, `weak-guess`, `mixed`, `window-filled`, `replaced` or `binary`.
   * Later releases may add kinds.
   */
  kind: string;
  /** One line for people. */
  message: string;
}

/** A label that the header or the document gave. */
export interface Declaration {
  /** Where the label stood. */
  source: Source;
  /** The label as it was written. */
  label: string;
  /** Where the whole tag starts in the input's bytes. A header has no offset. */
  offset: number | null;
  /** The whole tag's length in bytes. A header has no length. */
  length: number | null;
  /** Whether the input was read in another encoding than the label's. */
  overruled: boolean;
}

/** An encoding that would give another text. */
export interface Alternative {
  /** The encoding's name. */
  encoding: string;
  /** The chance that its text is the right one. */
  confidence: number;
}

/** What a conversion found and changed. */
export interface Report extends Detection {
  /** How many undecodable sequences were met. */
  replaced: number;
  /** How many characters `repair` restored. */
  repairs: number;
  /** The other encodings that parts of the input were read in. */
  mixed: MixedEncoding[];
}

/** A second encoding within an input. */
export interface MixedEncoding {
  /** The encoding's name. */
  encoding: string;
  /** How many bytes were read in it. */
  bytes: number;
  /** Where the first of them is in the input. */
  offset: number;
}

/** The text of a whole input, with its report. */
export interface Decoded extends Report {
  /** The text, with no byte order mark. */
  text: string;
}

/** The verdict on a text, and the flaws behind it. */
export interface Assessment {
  /** `clean` and `blemished` pass; `garbled` and `empty` do not. */
  verdict: "clean" | "blemished" | "garbled" | "empty";
  /** How many characters of visible text were judged. */
  chars: number;
  /** One finding for each kind of flaw that was met. */
  findings: Finding[];
}

/** All the flaws of one kind. */
export interface Finding {
  /** The kind of flaw, such as `misread-utf8`. Later releases may add kinds. */
  kind: string;
  /** How many characters are flawed; for `stale-label`, how many labels. */
  count: number;
  /** The first such flaw, in a few characters. */
  sample: string;
}

/** An encoding that can be decoded. */
export interface EncodingInfo {
  /** Its name, which the option `encoding` takes. */
  name: string;
  /** The languages that it is used for, as BCP 47 tags, the commonest first. Unicode's list none. */
  languages: string[];
}

/** What `fromResponse` needs of a response of `fetch`. */
export interface FetchResponse {
  arrayBuffer(): Promise<ArrayBuffer>;
  headers: { get(name: string): string | null };
  url: string;
  status?: number;
  type?: string;
  body?: unknown;
}

/** What `fromResponse` needs of a response of axios, asked for with `responseType: "arraybuffer"`. */
export interface AxiosResponse {
  data: unknown;
  headers: object;
  status: number;
  config?: { url?: string | undefined };
  request?: { res?: { responseUrl?: string }; responseURL?: string };
}

/** What `fromResponse` needs of a response of got. */
export interface GotResponse {
  rawBody: Uint8Array;
  headers: object;
  statusCode: number;
  url: string;
}
