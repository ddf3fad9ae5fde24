// Draws the grid.

import { conflicts, isGiven, isSolved } from "../game.js";
import { bit, CELLS, columnOf, DIGITS, digitsOf, nameOf, PEERS, rowOf } from "../grid.js";
import { capitalised, create, setClasses, setText } from "./dom.js";

/** @import { Game, Lesson, State } from "../types.js" */

export class Board {
  #element;
  #cells = CELLS.map(createCell);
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

    this.#cells.forEach(({ box, digit, marks }, cell) => {
      const value = game.values[cell];
      const part = partIn(lesson, game, cell);
      const flags = {
        given: isGiven(game, cell),
        conflict: clashing.includes(cell),
        wrong: wrong.includes(cell),
      };
      const peer = selected !== null && PEERS[selected].includes(cell);
      const { region, pattern } = part;
      setClasses(box, { ...flags, peer, same: value && value === chosen, region, pattern });
      box.tabIndex = cell === this.#stop ? 0 : -1;
      box.ariaSelected = String(cell === selected);
      box.ariaReadOnly = String(flags.given || solved);
      box.ariaLabel = describe(game, cell, flags);
      setText(digit, value ? String(value) : "");

      marks.forEach((mark, index) => {
        const own = bit(index + 1);
        setText(mark, part.notes & own ? String(index + 1) : "");
        setClasses(mark, {
          same: part.notes & own & bit(chosen),
          removed: part.notes & own & part.removed,
          placed: part.notes & own & part.placed,
        });
      });
    });
  }
}

/** @param {number} cell */
function createCell(cell) {
  const digit = create("span", { class: "digit" });
  const marks = DIGITS.map(() => create("span", {}));
  const notes = create("span", { class: "notes", "aria-hidden": "true" }, ...marks);
  const place = { "data-row": String(rowOf(cell) + 1), "data-column": String(columnOf(cell) + 1) };
  const box = create("div", { role: "gridcell", class: "cell", ...place }, digit, notes);
  box.style.setProperty("--diagonal", String(rowOf(cell) + columnOf(cell)));
  return { box, digit, marks };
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

/**
 * @param {Game} game
 * @param {number} cell
 * @param {Record<string, boolean>} flags
 */
function describe(game, cell, flags) {
  const notes = digitsOf(game.notes[cell]);
  const content = game.values[cell] || (notes.length ? `notes ${notes.join(" ")}` : "empty");
  const words = [content, ...Object.keys(flags).filter((flag) => flags[flag])];
  return `${capitalised(nameOf(cell))}: ${words.join(", ")}`;
}
