// Does the page's work off its thread, one job at a time.

import { convert } from "./convert.js";
import { encodings, UnbakeError } from "./unbake/web.js";

/**
 * @typedef {{ code: string | null, message: string }} Failure
 * @typedef {{ encodings: import("./unbake/web.js").EncodingInfo[] }
 *   | { step: string, share: number | undefined }
 *   | { result: import("./convert.js").Result }
 *   | { failure: Failure }} Message
 */

/** @param {Message} message */
function send(message) {
  postMessage(message);
}

addEventListener("message", (/** @type {MessageEvent<import("./convert.js").Job>} */ { data }) => {
  convert(data, (step, share) => {
    send({ step, share });
  }).then(
    (result) => {
      send({ result });
    },
    (/** @type {unknown} */ error) => {
      const code = error instanceof UnbakeError ? error.code : null;
      send({ failure: { code, message: error instanceof Error ? error.message : String(error) } });
    },
  );
});

// The page waits for this, since a message that came while the module loaded would be lost.
send({ encodings: encodings() });
