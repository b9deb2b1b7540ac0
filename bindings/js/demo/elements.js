// Finds and makes the page's elements. The user's text reaches them only as text.

/**
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 * @returns {Type}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function part(id) {
  return element(id, HTMLElement);
}

/**
 * @param {string} tag
 * @param {string} text
 */
export function holding(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}
