// The stored form of a game, which docs/game.md describes.

import { ALL_NOTES, CELLS, format, parse } from "./grid.js";

/** @import { Game, Move, Save } from "./types.js" */

export const VERSION = 1;

/**
 * The solution is left out: the engine finds it again, so a damaged save cannot mislead Check.
 * @param {Game} game
 * @param {number} milliseconds
 */
export function encode({ puzzle, generated, values, notes, past, future, hints }, milliseconds) {
  const board = { givens: puzzle.givens, generated, values: format(values), notes };
  return JSON.stringify({ version: VERSION, ...board, past, future, hints, milliseconds });
}

/**
 * A saved game, or null unless every part of it is sound.
 * @param {string} text
 * @returns {Save | null}
 */
export function decode(text) {
  const { givens, generated, values, notes, past, future, hints, milliseconds } = fields(text);
  if (!isGrid(givens) || !isGrid(values) || !isNotes(notes)) return null;
  if (!isHistory(past) || !isHistory(future) || typeof generated !== "boolean") return null;
  if (!isCount(hints) || !isCount(milliseconds)) return null;

  /** @param {number} cell */
  const isFree = (cell) => givens[cell] === ".";
  const keepsGivens =
    CELLS.every((cell) => isFree(cell) || values[cell] === givens[cell]) &&
    [...past, ...future].every((move) => move.every(([cell]) => isFree(cell)));
  if (!keepsGivens) return null;
  return { givens, generated, values: parse(values), notes, past, future, hints, milliseconds };
}

/**
 * The fields of a stored object of this version. Anything else has none.
 * @param {string | null} text
 * @returns {Record<string, unknown>}
 */
export function fields(text) {
  try {
    const stored = JSON.parse(text ?? "");
    return stored.version === VERSION ? stored : {};
  } catch {
    return {};
  }
}

/**
 * @param {unknown} value
 * @param {number} most
 * @returns {value is number}
 */
export function isCount(value, most = Number.MAX_SAFE_INTEGER) {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most;
}

/**
 * @param {unknown} value
 * @returns {value is string}
 */
function isGrid(value) {
  return typeof value === "string" && /^[.1-9]{81}$/.test(value);
}

/**
 * @param {unknown} value
 * @returns {value is number[]}
 */
function isNotes(value) {
  return Array.isArray(value) && value.length === 81 && value.every((at) => isCount(at, ALL_NOTES));
}

/**
 * @param {unknown} value
 * @returns {value is Move[]}
 */
function isHistory(value) {
  /** @param {unknown} change */
  const isChange = (change) =>
    Array.isArray(change) && [80, 9, ALL_NOTES].every((most, at) => isCount(change[at], most));
  /** @param {unknown} move */
  const isMove = (move) => Array.isArray(move) && move.length > 0 && move.every(isChange);
  return Array.isArray(value) && value.every(isMove);
}
