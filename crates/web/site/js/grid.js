// The geometry of the grid, and its text form.

/** @import { Level } from "./types.js" */

/** @type {readonly Level[]} */
export const LEVELS = ["easy", "medium", "hard", "expert"];
export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
export const ALL_NOTES = 0b1_1111_1111;

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / 9);

/** @param {number} cell */
export const columnOf = (cell) => cell % 9;

/** @param {number} cell */
const boxOf = (cell) => 3 * Math.floor(rowOf(cell) / 3) + Math.floor(columnOf(cell) / 3);

/** The other cells of each cell's row, column and box. */
export const PEERS = CELLS.map((cell) =>
  CELLS.filter(
    (other) => other !== cell && [rowOf, columnOf, boxOf].some((of) => of(other) === of(cell)),
  ),
);

/** @param {number} cell */
export const nameOf = (cell) => `row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`;

/**
 * The cell some rows down and columns across, wrapping round at the edges.
 * @param {number} cell
 * @param {number} down
 * @param {number} across
 */
export const shifted = (cell, down, across) =>
  9 * ((rowOf(cell) + down + 9) % 9) + ((columnOf(cell) + across + 9) % 9);

/** @param {number} digit */
export const bit = (digit) => (digit ? 1 << (digit - 1) : 0);

/** @param {number} notes */
export const digitsOf = (notes) => DIGITS.filter((digit) => notes & bit(digit));

/** @param {string} line */
export const parse = (line) => Array.from(line, (symbol) => Number(symbol) || 0);

/** @param {readonly number[]} values */
export const format = (values) => values.map((value) => value || ".").join("");
