// Finds the places where two texts differ, in an excerpt that is small enough to show.

const MOST_CHARACTERS = 20_000;

/** Matching takes time and memory in the square of this. */
const MOST_WORDS = 3_000;

/** How many characters are shown before the first change, if it lies deep in the text. */
const CONTEXT = 300;

/** Words end at characters that nearly every encoding reads alike, so the two texts keep in step. */
const WORD = /[^\t\n\r "&'(),./;<=>]+|./gs;

/** @typedef {{ text: string, changed: boolean }} Piece */

/**
 * @param {string} before
 * @param {string} after
 * @returns {{ before: Piece[], after: Piece[], partial: boolean }}
 */
export function compare(before, after) {
  const start = excerptStart(before, after);
  const old = excerpt(before, start);
  const mended = excerpt(after, start);
  const isCut = old.isCut || mended.isCut;
  const steps = align(old.words, mended.words);
  // The two excerpts end at different places, which is no change.
  const last = steps.at(-1);
  const showsOthers = steps.slice(0, -1).some(([from, to]) => from !== to);
  if (isCut && showsOthers && last?.[0] !== last?.[1]) steps.pop();

  const sides = steps.map(([from, to]) => narrow(from, to));
  return {
    before: sides.flatMap(([pieces]) => pieces),
    after: sides.flatMap(([, pieces]) => pieces),
    partial: start > 0 || isCut,
  };
}

/**
 * @param {string} before
 * @param {string} after
 */
function excerptStart(before, after) {
  const same = before === after ? before.search(/[^\0-\x7F]/) : commonStart(before, after);
  if (same < MOST_WORDS / 2) return 0;
  const from = same - CONTEXT;
  return from + before.slice(from, same).search(/\s/) + 1;
}

/**
 * @param {string} text
 * @param {number} start
 */
function excerpt(text, start) {
  const words = text.slice(start, start + MOST_CHARACTERS).match(WORD) ?? [];
  return {
    words: words.slice(0, MOST_WORDS),
    isCut: words.length > MOST_WORDS || text.length > start + MOST_CHARACTERS,
  };
}

/**
 * Pairs each stretch of `old` with the one that it became, by their longest common subsequence.
 *
 * @param {string[]} old
 * @param {string[]} mended
 */
function align(old, mended) {
  const width = mended.length + 1;
  const table = new Uint16Array((old.length + 1) * width);
  /** @type {(i: number, j: number) => number} */
  const shared = (i, j) => table[i * width + j] ?? 0;
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = mended.length - 1; j >= 0; j--) {
      table[i * width + j] =
        old[i] === mended[j]
          ? shared(i + 1, j + 1) + 1
          : Math.max(shared(i + 1, j), shared(i, j + 1));
    }
  }

  /** @type {[string, string][]} */
  const steps = [];
  for (let i = 0, j = 0; i < old.length || j < mended.length;) {
    const [from, to] = [i, j];
    if (old[i] === mended[j]) {
      while (i < old.length && old[i] === mended[j]) [i, j] = [i + 1, j + 1];
    } else {
      while (old[i] !== mended[j]) {
        if (j === mended.length || (i < old.length && shared(i + 1, j) >= shared(i, j + 1))) i++;
        else j++;
      }
    }
    steps.push([old.slice(from, i).join(""), mended.slice(to, j).join("")]);
  }
  return steps;
}

/**
 * Leaves unmarked the characters that both stretches start and end with.
 *
 * @param {string} from
 * @param {string} to
 * @returns {[Piece[], Piece[]]}
 */
function narrow(from, to) {
  const [old, mended] = [Array.from(from), Array.from(to)];
  const head = commonStart(old, mended);
  const tail = commonStart(old.slice(head).reverse(), mended.slice(head).reverse());
  /** @param {string[]} characters */
  const pieces = (characters) =>
    [
      { text: characters.slice(0, head).join(""), changed: false },
      { text: characters.slice(head, characters.length - tail).join(""), changed: true },
      { text: characters.slice(characters.length - tail).join(""), changed: false },
    ].filter(({ text }) => text !== "");
  return [pieces(old), pieces(mended)];
}

/**
 * @param {ArrayLike<string>} one
 * @param {ArrayLike<string>} other
 */
function commonStart(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}
