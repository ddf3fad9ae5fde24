// The rules of play. A game never changes: each move returns a new one, or the same one if the
// move does nothing.

import { ALL_NOTES, bit, CELLS, format, PEERS, parse } from "./grid.js";

/** @import { Explanation, Game, Move, Puzzle } from "./types.js" */
/** @typedef {{ values: number[], notes: number[] }} Draft */

/**
 * @param {Puzzle} puzzle
 * @param {boolean} generated
 * @returns {Game}
 */
export function start(puzzle, generated) {
  const [values, notes] = [parse(puzzle.givens), CELLS.map(() => 0)];
  return { puzzle, generated, values, notes, past: [], future: [], hints: 0 };
}

/** @type {(game: Game, cell: number) => boolean} */
export const isGiven = (game, cell) => game.puzzle.givens[cell] !== ".";

/** @type {(game: Game, cell: number) => number} */
const answer = (game, cell) => Number(game.puzzle.solution[cell]);

/** @param {Game} game */
export const isSolved = (game) => format(game.values) === game.puzzle.solution;

/** Whether a new grid would throw work away. @param {Game} game */
export const hasProgress = (game) => !isSolved(game) && game.past.length + game.future.length > 0;

/** The cells whose digit stands again in their row, column or box. @param {Game} game */
export const conflicts = ({ values }) =>
  CELLS.filter((cell) => values[cell] && PEERS[cell].some((peer) => values[peer] === values[cell]));

/** The filled cells that differ from the solution. @param {Game} game */
export const wrongCells = (game) =>
  CELLS.filter((cell) => game.values[cell] && game.values[cell] !== answer(game, cell));

/** @type {(game: Game, digit: number) => number} */
export const remaining = (game, digit) =>
  Math.max(0, 9 - game.values.filter((value) => value === digit).length);

/** @type {(game: Game, cell: number, digit: number) => Game} */
export const place = (game, cell, digit) =>
  game.values[cell] === digit ? game : edit(game, (draft) => put(draft, cell, digit), cell);

/** @type {(game: Game, cell: number, digit: number) => Game} */
export function toggleNote(game, cell, digit) {
  return edit(game, ({ values, notes }) => {
    if (!values[cell]) notes[cell] ^= bit(digit);
  });
}

/** @type {(game: Game, cell: number) => Game} */
export const erase = (game, cell) => edit(game, (draft) => put(draft, cell, 0), cell);

/**
 * Notes every digit that no peer rules out. A cell that has notes keeps the player's choice.
 * @param {Game} game
 */
export function fillNotes(game) {
  return edit(game, ({ values, notes }) => {
    for (const cell of CELLS.filter((cell) => !values[cell])) {
      const open = PEERS[cell].reduce((open, peer) => open & ~bit(values[peer]), ALL_NOTES);
      notes[cell] = notes[cell] & open || open;
    }
  });
}

/**
 * The cell that a hint fills: the selected one if it needs it, or a wrong one, or an empty one.
 * @param {Game} game
 * @param {number | null} selected
 * @returns {number | undefined}
 */
export function hintCell(game, selected) {
  if (selected !== null && game.values[selected] !== answer(game, selected)) return selected;
  return wrongCells(game)[0] ?? CELLS.find((cell) => !game.values[cell]);
}

/** Counts a hint. Undo does not take it back. @type {(game: Game) => Game} */
export const helped = (game) => ({ ...game, hints: game.hints + 1 });

/** @type {(game: Game, cell: number) => Game} */
export const reveal = (game, cell) => helped(place(game, cell, answer(game, cell)));

/**
 * Makes an explained step. A cell with no notes gets some, or an elimination would leave no trace.
 * @param {Game} game
 * @param {Explanation} step
 */
export function follow(game, { eliminations, placements, candidates }) {
  return edit(game, (draft) => {
    for (const [cell, digit] of eliminations) {
      draft.notes[cell] = (draft.notes[cell] || candidates[cell]) & ~bit(digit);
    }
    for (const [cell, digit] of placements) put(draft, cell, digit);
  });
}

/** @type {(game: Game) => Game} */
export function undo(game) {
  return travel(game, "past", "future");
}

/** @type {(game: Game) => Game} */
export function redo(game) {
  return travel(game, "future", "past");
}

/**
 * Replays the top move of one stack, and puts its inverse on the other.
 * @type {(game: Game, from: "past" | "future", to: "past" | "future") => Game}
 */
function travel(game, from, to) {
  const move = game[from].at(-1);
  if (!move || isSolved(game)) return game;
  const { values, notes, inverse } = replay(game, move);
  return { ...game, values, notes, [from]: game[from].slice(0, -1), [to]: [...game[to], inverse] };
}

/** @type {(draft: Draft, cell: number, digit: number) => void} */
function put({ values, notes }, cell, digit) {
  values[cell] = digit;
  notes[cell] = 0;
  for (const peer of PEERS[cell]) notes[peer] &= ~bit(digit);
}

/**
 * Makes one step of history out of whatever `change` does.
 * @param {Game} game
 * @param {(draft: Draft) => void} change
 * @param {number} [target] The cell to be written, which must not be a given.
 * @returns {Game}
 */
function edit(game, change, target) {
  if (isSolved(game) || (target !== undefined && isGiven(game, target))) return game;
  const [values, notes] = [[...game.values], [...game.notes]];
  change({ values, notes });
  const touched = CELLS.filter(
    (at) => values[at] !== game.values[at] || notes[at] !== game.notes[at],
  );
  if (touched.length === 0) return game;
  return { ...game, values, notes, past: [...game.past, contents(game, touched)], future: [] };
}

/** @type {(game: Game, move: Move) => Draft & { inverse: Move }} */
function replay(game, move) {
  const [values, notes] = [[...game.values], [...game.notes]];
  for (const [cell, value, marks] of move) [values[cell], notes[cell]] = [value, marks];
  const touched = move.map(([cell]) => cell);
  return { values, notes, inverse: contents(game, touched) };
}

/** @type {(game: Game, cells: number[]) => Move} */
const contents = (game, cells) => cells.map((cell) => [cell, game.values[cell], game.notes[cell]]);
