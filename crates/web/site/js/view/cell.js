// Draws one cell of the grid.

import { bit, columnOf, DIGITS, digitsOf, nameOf, rowOf } from "../grid.js";
import { capitalised, create, setClasses, setText } from "./dom.js";

/**
 * @typedef {object} Look
 * @property {number} value
 * @property {number} notes
 * @property {number} highlighted The notes of the selected digit.
 * @property {number} removed The notes that a lesson strikes out.
 * @property {number} placed The note that a lesson proves.
 * @property {Record<string, boolean>} flags States that are both drawn and spoken.
 * @property {boolean} peer
 * @property {boolean} same
 * @property {boolean} region
 * @property {boolean} pattern
 * @property {boolean} selected
 * @property {boolean} stop Whether Tab stops here.
 * @property {boolean} solved
 */

export class CellView {
  box;
  #name;
  #digit = create("span", { class: "digit" });
  #marks = DIGITS.map(() => create("span", {}));
  #drawn = "";

  /** @param {number} cell */
  constructor(cell) {
    const [row, column] = [rowOf(cell), columnOf(cell)];
    const notes = create("span", { class: "notes", "aria-hidden": "true" }, ...this.#marks);
    const place = { "data-row": String(row + 1), "data-column": String(column + 1) };
    this.box = create("div", { role: "gridcell", class: "cell", ...place }, this.#digit, notes);
    this.box.style.setProperty("--diagonal", String(row + column));
    this.#name = capitalised(nameOf(cell));
  }

  /** @param {Look} look */
  draw(look) {
    // Most moves change few cells, and touching the rest would have the browser restyle them.
    const wanted = JSON.stringify(look);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;

    const { value, notes, flags, peer, same, region, pattern } = look;
    setClasses(this.box, { ...flags, peer, same, region, pattern });
    this.box.tabIndex = look.stop ? 0 : -1;
    this.box.setAttribute("aria-selected", String(look.selected));
    this.box.setAttribute("aria-readonly", String(flags.given || look.solved));
    this.box.setAttribute("aria-label", `${this.#name}: ${describe(look)}`);
    setText(this.#digit, value ? String(value) : "");
    this.#marks.forEach((mark, index) => {
      const own = notes & bit(index + 1);
      setText(mark, own ? String(index + 1) : "");
      setClasses(mark, {
        same: own & look.highlighted,
        removed: own & look.removed,
        placed: own & look.placed,
      });
    });
  }
}

/** @param {Look} look */
function describe({ value, notes, flags }) {
  const content = value || (notes ? `notes ${digitsOf(notes).join(" ")}` : "empty");
  return [content, ...Object.keys(flags).filter((flag) => flags[flag])].join(", ");
}
