import assert from "node:assert/strict";
import { test } from "node:test";
import { formatTime } from "../../site/js/clock.js";
import * as rules from "../../site/js/game.js";
import { CELLS, digitsOf } from "../../site/js/grid.js";
import { actionOf, digitOf } from "../../site/js/keys.js";
import { linkedPuzzle, linkTo } from "../../site/js/link.js";
import { decode, encode } from "../../site/js/save.js";
import { HARD } from "../puzzles.js";

/** @import { Game } from "../../site/js/types.js" */

/** @param {Game} game */
const board = ({ values, notes }) => ({ values, notes });

test("any run of moves spares the givens, survives saving, and can be undone and redone", () => {
  for (let seed = 1; seed <= 20; seed++) {
    let random = seed;
    const below = (/** @type {number} */ bound) => {
      random = (random * 48271) % 2147483647;
      return random % bound;
    };
    const moves = [rules.place, rules.toggleNote, rules.erase, rules.reveal, rules.fillNotes];
    let game = rules.start(HARD, true);
    const boards = [board(game)];
    for (let turn = 0; turn < 100; turn++) {
      game = moves[below(moves.length)](game, below(81), 1 + below(9));
      if (game.past.length === boards.length) boards.push(board(game));
    }
    assert.ok(CELLS.every((at) => HARD.givens[at] === "." || game.values[at] === +HARD.givens[at]));
    const { puzzle, ...progress } = game;
    assert.deepEqual(decode(encode(game, 9)), {
      ...progress,
      givens: puzzle.givens,
      milliseconds: 9,
    });
    for (const earlier of boards.toReversed()) {
      assert.deepEqual(board(game), earlier);
      game = rules.undo(game);
    }
    for (const later of boards) {
      assert.deepEqual(board(game), later);
      game = rules.redo(game);
    }
  }
});

test("a new move ends what could be redone", () => {
  const undone = rules.undo(rules.place(rules.start(HARD, true), 0, 5));
  assert.equal(undone.future.length, 1);
  assert.equal(rules.place(undone, 2, 7).future.length, 0);
});

test("filling in notes keeps the player's eliminations", () => {
  const filled = rules.fillNotes(rules.start(HARD, true));
  assert.deepEqual(digitsOf(filled.notes[0]), [1, 2, 3, 5, 6, 7]);
  const pruned = rules.toggleNote(filled, 0, 1);
  assert.equal(rules.fillNotes(pruned), pruned);
});

test("keys are read on any layout", () => {
  const plain = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };
  const control = { ...plain, ctrlKey: true };
  assert.equal(digitOf({ ...plain, key: "é", code: "Digit2" }), 2);
  assert.equal(digitOf({ ...plain, key: "End", code: "Numpad1" }), 1);
  assert.equal(digitOf({ ...control, key: "1", code: "Digit1" }), null);
  assert.equal(digitOf({ ...plain, key: "F5", code: "F5" }), null);
  assert.equal(actionOf({ ...control, key: "z", code: "KeyW" }), "undo");
  assert.equal(actionOf({ ...control, key: "w", code: "KeyZ" }), undefined);
  assert.equal(actionOf({ ...control, key: "я", code: "KeyZ" }), "undo");
  assert.equal(actionOf({ ...control, key: "n", code: "KeyN" }), undefined);
});

test("a link carries the puzzle in its fragment", () => {
  const link = new URL(linkTo(HARD.givens, "https://example.org/nine/#help"));
  assert.equal(link.pathname, "/nine/");
  assert.equal(linkedPuzzle(link.hash)?.replaceAll("0", "."), HARD.givens);
  assert.equal(linkedPuzzle(`#${HARD.givens}`), HARD.givens);
  assert.equal(linkedPuzzle("#help"), null);
});

test("times are written as on a clock", () => {
  assert.deepEqual([999, 247_000, 3_847_000].map(formatTime), ["0:00", "4:07", "1:04:07"]);
});
