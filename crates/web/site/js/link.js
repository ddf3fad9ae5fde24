// A puzzle in a link. It rides in the fragment, which browsers never send to the server.

/**
 * Blanks are zeros, because messaging apps cut trailing dots off a link.
 * @param {string} givens
 * @param {string} page
 */
export const linkTo = (givens, page) => new URL(`#p=${givens.replaceAll(".", "0")}`, page).href;

/**
 * What a fragment offers as a puzzle, sound or not, or null if it offers none.
 * @param {string} fragment
 */
export function linkedPuzzle(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  return fields.get("p") ?? fragment.match(/^#([.\d]{2,})$/)?.[1] ?? null;
}
