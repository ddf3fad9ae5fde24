// What the player can do to the game in hand. Each move returns what to tell them.

import * as rules from "./game.js";
import { bit, CELLS, format, nameOf } from "./grid.js";

/** @import { Session } from "./session.js" */
/** @import { Engine, Game } from "./types.js" */

/**
 * A remark is shown. An echo repeats what the board shows, for a screen reader.
 * @typedef {{ remark?: string, echo?: string }} Reply
 * @typedef {(session: Session, game: Game) => Reply | Promise<Reply>} Move
 */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(write: (session: Session, game: Game, cell: number) => Reply) => Move} */
const inSelectedCell = (write) => (session, game) => {
  const cell = session.state.selected;
  if (cell === null) return { remark: "Select a cell first." };
  if (rules.isGiven(game, cell)) return { remark: "That digit is given, and cannot change." };
  return write(session, game, cell);
};

/** @type {(digit: number) => Move} */
export const enter = (digit) =>
  inSelectedCell((session, game, cell) => {
    if (session.state.noting) {
      if (game.values[cell]) return { remark: "Erase the digit to write notes here." };
      session.play(rules.toggleNote(game, cell, digit));
      return { echo: `Note ${digit} ${game.notes[cell] & bit(digit) ? "removed" : "added"}.` };
    }
    const next = rules.place(game, cell, digit);
    session.play(next);
    if (rules.conflicts(next).includes(cell)) {
      return { remark: `There is another ${digit} in this row, column or box.` };
    }
    if (!next.values.includes(0) && !rules.isSolved(next)) {
      return { remark: "The grid is full, but something is wrong. Try Check." };
    }
    return { echo: `${digit} placed.` };
  });

export const erase = inSelectedCell((session, game, cell) => {
  session.play(rules.erase(game, cell));
  return { echo: "Erased." };
});

/** @type {Move} */
export function notes(session) {
  session.show({ noting: !session.state.noting });
  return { echo: session.state.noting ? "Notes on." : "Notes off." };
}

/** @type {Move} */
export function fillNotes(session, game) {
  session.play(rules.fillNotes(game));
  return { echo: "Notes filled in." };
}

/** @type {Move} */
export function undo(session, game) {
  session.play(rules.undo(game));
  return game.past.length ? { echo: `Undone${where(game.past)}.` } : { remark: "Nothing to undo." };
}

/** @type {Move} */
export function redo(session, game) {
  session.play(rules.redo(game));
  return game.future.length
    ? { echo: `Redone${where(game.future)}.` }
    : { remark: "Nothing to redo." };
}

/** @param {Game["past"]} history */
function where(history) {
  const move = history.at(-1) ?? [];
  return move.length === 1 ? ` in ${nameOf(move[0][0])}` : ` in ${move.length} cells`;
}

/** @type {Move} */
export function check(session, game) {
  const wrong = rules.wrongCells(game);
  session.show({ wrong });
  if (wrong.length > 0) {
    const echo = `${wrong.map(nameOf).join("; ")}.`;
    return { remark: `${counted(wrong.length, "wrong digit")}, struck through.`, echo };
  }
  const empty = CELLS.filter((cell) => !game.values[cell]);
  return { remark: `No wrong digits. ${counted(empty.length, "cell")} to go.` };
}

/** @type {Move} */
export function hint(session, game) {
  const cell = rules.hintCell(game, session.state.selected);
  if (cell === undefined) return {};
  session.play(rules.reveal(game, cell));
  session.show({ selected: cell });
  const correction = game.values[cell] ? `, not ${game.values[cell]}` : "";
  return { remark: `Hint: ${nameOf(cell)} is ${game.puzzle.solution[cell]}${correction}.` };
}

/** Says where to look and, asked again, why. @type {(engine: Engine) => Move} */
export const explain = (engine) => async (session, game) => {
  const shown = session.state.lesson;
  if (shown?.stage === "look") {
    session.show({ lesson: { ...shown, stage: "why" } });
    return { echo: `${shown.explanation.title}. ${shown.explanation.why}` };
  }
  const explanation = await engine.explain(game.puzzle.givens, format(game.values), game.notes);
  // The player has moved on while the engine worked.
  if (session.state.game !== game) return {};
  if (!explanation) return { remark: "No technique here cracks this position. Try Hint." };
  if (explanation.why === shown?.explanation.why) return { echo: explanation.why };
  session.play(rules.helped(game));
  session.show({ lesson: { explanation, stage: "look" } });
  return { echo: `${explanation.mistake ? "There is a mistake. " : ""}${explanation.look}` };
};

/** @type {Move} */
export function follow(session, game) {
  const { lesson } = session.state;
  if (lesson) session.play(rules.follow(game, lesson.explanation));
  session.show({ lesson: null });
  return { echo: "Step made." };
}

/** @type {Move} */
export function dismiss(session) {
  session.show({ lesson: null });
  return {};
}
