// Questions, and news that stays until it is put away.

import { byId, setText } from "./dom.js";

/**
 * Asks whether the game in hand may go.
 * @returns {Promise<boolean>}
 */
export function confirmDiscard() {
  const dialog = byId("discard", HTMLDialogElement);
  // One answer must not settle two questions.
  if (dialog.open) return Promise.resolve(false);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * Copies a link, or shows it if the browser will not. Returns whether it was copied.
 * @param {string} link
 */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    const field = byId("link-text", HTMLInputElement);
    field.value = link;
    byId("link", HTMLDialogElement).showModal();
    field.select();
    return false;
  }
}

/** Shows a problem above the game, or clears it. @param {string} text */
export function warn(text) {
  byId("warning").hidden = !text;
  setText(byId("warning-text"), text);
  if (text) byId("warning").scrollIntoView({ block: "nearest" });
}

/** @param {() => void} update */
export function offerUpdate(update) {
  byId("update").hidden = false;
  byId("update-now").onclick = update;
}
