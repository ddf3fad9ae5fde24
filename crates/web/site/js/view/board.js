// Draws the grid.

import { conflicts, isGiven, isSolved } from "../game.js";
import { bit, CELLS, DIGITS, PEERS } from "../grid.js";
import { CellView } from "./cell.js";
import { create, setClasses } from "./dom.js";

/** @import { Game, Lesson, State } from "../types.js" */

export class Board {
  #element;
  #cells = CELLS.map((cell) => new CellView(cell));
  /** The one cell that Tab stops at. */
  #stop = 0;

  /**
   * @param {HTMLElement} element
   * @param {(cell: number) => void} select
   */
  constructor(element, select) {
    this.#element = element;
    for (const row of DIGITS) {
      const cells = this.#cells.slice(9 * row - 9, 9 * row).map(({ box }) => box);
      element.append(create("div", { role: "row" }, ...cells));
    }
    this.#cells.forEach(({ box }, cell) => {
      box.addEventListener("focus", () => select(cell));
      box.addEventListener("click", () => select(cell));
    });
  }

  focus() {
    this.#cells[this.#stop].box.focus({ preventScroll: true });
  }

  /** @param {State} state */
  draw({ game, selected, wrong, lesson, noting }) {
    if (!game) return;
    const [clashing, solved] = [conflicts(game), isSolved(game)];
    const chosen = selected === null ? 0 : game.values[selected];
    this.#stop = selected ?? 0;
    this.#element.ariaBusy = "false";
    setClasses(this.#element, { solved, noting, explaining: lesson });

    this.#cells.forEach((view, cell) => {
      const value = game.values[cell];
      const part = partIn(lesson, game, cell);
      view.draw({
        value,
        ...part,
        highlighted: part.notes & bit(chosen),
        flags: {
          given: isGiven(game, cell),
          conflict: clashing.includes(cell),
          wrong: wrong.includes(cell),
        },
        peer: selected !== null && PEERS[selected].includes(cell),
        same: value !== 0 && value === chosen,
        selected: cell === selected,
        stop: cell === this.#stop,
        solved,
      });
    });
  }
}

/**
 * A cell's part in the lesson, and the notes to draw in it. Where an argument rests on
 * candidates that the player has not noted, they are lent for as long as it is shown.
 * @param {Lesson | null} lesson
 * @param {Game} game
 * @param {number} cell
 */
function partIn(lesson, game, cell) {
  const region = lesson?.explanation.region.includes(cell) ?? false;
  const notes = game.notes[cell];
  if (lesson?.stage !== "why") return { region, pattern: false, notes, removed: 0, placed: 0 };

  const { eliminations, placements, candidates } = lesson.explanation;
  const [removed, placed] = [eliminations, placements].map((marks) =>
    marks.reduce((set, [at, digit]) => (at === cell ? set | bit(digit) : set), 0),
  );
  const pattern = lesson.explanation.pattern.includes(cell);
  const lent = (pattern && eliminations.length > 0) || removed ? candidates[cell] : placed;
  return { region, pattern, notes: notes || lent, removed, placed };
}
