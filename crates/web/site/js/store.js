// What the browser keeps between visits. Storage may be blocked, full or damaged at any moment.

import { LEVELS } from "./grid.js";
import { fields, isCount, VERSION } from "./save.js";

/** @import { Level, Settings } from "./types.js" */

const GAME = "ninefold.game";
const UNREADABLE = "ninefold.game.unreadable";
const SETTINGS = "ninefold.settings";

/** Apart from the game, so that a tab that only waits never overwrites another's move. */
const TIME = "ninefold.time";

/** A key for each level, so that neither a fault nor another tab can take the rest with it. */
const BEST = "ninefold.best.";

export class Store {
  #storage;
  /** The best times of this visit, in case storage refuses them. @type {Map<Level, number>} */
  #best = new Map();

  /** @param {() => Pick<Storage, "getItem" | "setItem">} storage Even asking for it may throw. */
  constructor(storage) {
    this.#storage = storage;
  }

  game() {
    return this.#read(GAME);
  }

  /** Returns whether the game was stored. @param {string} text */
  saveGame(text) {
    return this.#write(GAME, text);
  }

  /** The time last noted for a puzzle, or 0. @param {string} puzzle */
  time(puzzle) {
    const { givens, milliseconds } = fields(this.#read(TIME));
    return givens === puzzle && isCount(milliseconds) ? milliseconds : 0;
  }

  /**
   * @param {string} givens
   * @param {number} milliseconds
   */
  saveTime(givens, milliseconds) {
    this.#write(TIME, JSON.stringify({ version: VERSION, givens, milliseconds }));
  }

  /** Keeps a save that cannot be opened, which may be a later version's. @param {string} text */
  setAside(text) {
    this.#write(UNREADABLE, text);
  }

  /** @returns {Settings} */
  settings() {
    const { level, timerHidden } = fields(this.#read(SETTINGS));
    return {
      level: LEVELS.find((own) => own === level) ?? "easy",
      timerHidden: timerHidden === true,
    };
  }

  /** @param {Settings} settings */
  saveSettings(settings) {
    this.#write(SETTINGS, JSON.stringify({ version: VERSION, ...settings }));
  }

  /** The best time in milliseconds, or Infinity. @param {Level} level */
  best(level) {
    const { milliseconds } = fields(this.#read(BEST + level));
    const stored = isCount(milliseconds) ? milliseconds : Infinity;
    return Math.min(stored, this.#best.get(level) ?? Infinity);
  }

  /**
   * Keeps a time if it is the best, and returns whether it is.
   * @param {Level} level
   * @param {number} milliseconds
   */
  offerBest(level, milliseconds) {
    if (milliseconds >= this.best(level)) return false;
    this.#best.set(level, milliseconds);
    this.#write(BEST + level, JSON.stringify({ version: VERSION, milliseconds }));
    return true;
  }

  /** @param {string} key */
  #read(key) {
    try {
      return this.#storage().getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #write(key, text) {
    try {
      this.#storage().setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }
}
