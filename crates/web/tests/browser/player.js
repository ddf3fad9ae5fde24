import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** @import { Page } from "playwright-core" */

/** Works the page as a player does, and reads it as a screen reader does. */
export class Player {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  ready() {
    return this.page.waitForSelector('#board[aria-busy="false"]');
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** @param {number} cell */
  cell(cell) {
    return this.page.locator(".cell").nth(cell);
  }

  /** @param {string | RegExp} name */
  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * @param {number} cell
   * @param {string[]} keys
   */
  async type(cell, ...keys) {
    await this.cell(cell).focus();
    await this.press(...keys);
  }

  /** What a cell is said to hold. @param {number} cell */
  async holds(cell) {
    return (await this.cell(cell).getAttribute("aria-label"))?.split(": ")[1];
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.page.locator(selector).textContent()) ?? "";
  }

  async grid() {
    const digits = await this.page.locator(".digit").allTextContents();
    return digits.map((digit) => digit || ".").join("");
  }

  /** The cells that match a selector. @param {string} selector */
  cells(selector) {
    return this.page.$$eval(
      ".cell",
      (cells, wanted) => cells.flatMap((cell, index) => (cell.matches(wanted) ? [index] : [])),
      selector,
    );
  }

  /**
   * @param {number} cell
   * @param {string} property
   */
  style(cell, property) {
    return this.cell(cell).evaluate(
      (box, name) => getComputedStyle(box).getPropertyValue(name),
      property,
    );
  }

  /** Types the whole solution from the top left. @param {string} solution */
  finish(solution) {
    const keys = [...solution].flatMap((digit, cell) =>
      cell % 9 === 8 ? [digit, "ArrowRight", "ArrowDown"] : [digit, "ArrowRight"],
    );
    return this.type(0, ...keys);
  }
}

/**
 * Waits for something that the engine or another tab brings about.
 * @param {() => Promise<unknown>} read
 * @param {unknown} expected A value, or a pattern for a string.
 */
export async function eventually(read, expected) {
  /** @param {unknown} value */
  const fits = (value) =>
    expected instanceof RegExp ? expected.test(String(value)) : isDeepStrictEqual(value, expected);
  let value = await read();
  for (let tries = 0; tries < 400 && !fits(value); tries++) {
    await sleep(25);
    value = await read();
  }
  assert.ok(fits(value), `expected ${expected}, found ${value}`);
}
