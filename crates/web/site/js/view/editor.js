// The dialog for typing in or pasting a puzzle. Its grid and its text follow each other, and the
// text is what is played.

import { reason } from "../engine.js";
import { CELLS, nameOf, parse, shifted } from "../grid.js";
import { ARROWS, digitOf } from "../keys.js";
import { byId, capitalised, create, setText } from "./dom.js";

/** @import { Engine, Puzzle } from "../types.js" */

export class Editor {
  #engine;
  #dialog = byId("editor", HTMLDialogElement);
  #text = byId("editor-text", HTMLTextAreaElement);
  #problem = byId("editor-problem");
  #cells = CELLS.map((cell) =>
    create("input", {
      "aria-label": capitalised(nameOf(cell)),
      inputmode: "numeric",
      tabindex: "-1",
    }),
  );

  /**
   * @param {Engine} engine
   * @param {(puzzle: Puzzle) => Promise<boolean>} play Answers whether the player went ahead.
   */
  constructor(engine, play) {
    this.#engine = engine;
    byId("editor-grid").append(...this.#cells);
    this.#cells.forEach((input, cell) => {
      input.addEventListener("keydown", (event) => this.#press(event, cell));
      // A phone's keyboard sends no useful key events.
      input.addEventListener("input", (event) => {
        const typed = event instanceof InputEvent ? event.data : null;
        this.#write(cell, Number(typed?.at(-1)) || 0, typed ? 1 : 0);
      });
      input.addEventListener("paste", (event) => {
        event.preventDefault();
        this.#setText(event.clipboardData?.getData("text") ?? "");
      });
      input.addEventListener("focus", () => {
        for (const other of this.#cells) other.tabIndex = other === input ? 0 : -1;
      });
    });
    this.#text.addEventListener("input", () => this.#setText(this.#text.value));
    byId("editor-clear").addEventListener("click", () => this.open(""));
    byId("editor-cancel").addEventListener("click", () => this.#dialog.close());
    byId("editor-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      try {
        const puzzle = await engine.open(this.#text.value);
        this.#dialog.close();
        if (await play(puzzle)) this.#setText("");
      } catch (error) {
        setText(this.#problem, reason(error));
      }
    });
  }

  /** Without text, it opens as it was left, so that typing is not lost. @param {string} [text] */
  async open(text = this.#text.value) {
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#cells[0].focus();
    await this.#setText(text);
  }

  /**
   * Opens on a puzzle that was refused, so that it can be mended.
   * @param {string} text
   * @param {string} problem
   */
  async refuse(text, problem) {
    await this.open(text);
    setText(this.#problem, problem);
  }

  /** @param {string} text */
  async #setText(text) {
    if (this.#text.value !== text) this.#text.value = text;
    const held = this.#text.value;
    setText(this.#problem, "");
    // Text that is half typed has no grid yet. Play will say what it lacks.
    const values = held ? parse(await this.#engine.read(held).catch(() => "")) : [];
    if (this.#text.value !== held) return;
    this.#cells.forEach((input, cell) => {
      input.value = String(values[cell] || "");
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} cell
   */
  #press(event, cell) {
    const [digit, arrow] = [digitOf(event), ARROWS[event.key]];
    if (digit !== null) this.#write(cell, digit, 1);
    else if (arrow) this.#cells[shifted(cell, ...arrow)].focus();
    else if (event.key === "Delete") this.#write(cell, 0, 0);
    else if (event.key !== "Backspace") return;
    else this.#write(this.#cells[cell].value ? cell : Math.max(0, cell - 1), 0, 0);
    event.preventDefault();
  }

  /**
   * @param {number} cell
   * @param {number} digit
   * @param {number} advance
   */
  #write(cell, digit, advance) {
    this.#cells[cell].value = String(digit || "");
    this.#cells[Math.min(80, cell + advance)].focus();
    this.#text.value = this.#cells.map((input) => input.value || ".").join("");
    setText(this.#problem, "");
  }
}
